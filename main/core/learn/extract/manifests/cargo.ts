import { parse } from 'smol-toml';
import { asTable, tableAt, type Reader } from './declared.ts';

const SECTIONS = ['dependencies', 'dev-dependencies', 'dev_dependencies', 'build-dependencies'];

export const readCargoToml: Reader = (text) => {
  const manifest = parse(text);
  const owners = [manifest, manifest.workspace, ...Object.values(asTable(manifest.target))];
  return owners.flatMap((owner) =>
    SECTIONS.flatMap((section) =>
      Object.entries(tableAt(owner, section)).map(([key, spec]) => {
        const renamed = asTable(spec).package;
        const name = typeof renamed === 'string' ? renamed : key;
        return { name, spec: JSON.stringify(spec), dev: section !== 'dependencies' };
      }),
    ),
  );
};
