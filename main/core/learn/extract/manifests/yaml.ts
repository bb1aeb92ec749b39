import { parse } from 'yaml';
import { asTable, declaredIn, type Reader, type Table } from './declared.ts';

const parseYaml = (text: string): Table => asTable(parse(text, { logLevel: 'error', uniqueKeys: false }));

export const readPubspec: Reader = (text) => {
  const manifest = parseYaml(text);
  return [...declaredIn(manifest.dependencies, false), ...declaredIn(manifest.dev_dependencies, true)];
};

export const readPnpmCatalogs: Reader = (text) => {
  const { catalog, catalogs } = parseYaml(text);
  return [catalog, ...Object.values(asTable(catalogs))].flatMap((table) => declaredIn(table, false));
};
