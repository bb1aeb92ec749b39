import { parse } from 'smol-toml';
import { asTable, tableAt, type Reader } from './declared.ts';

const COORDINATES =
  /^\s*(\w+)[ (]+(?:\w+\()?(?:["'][\w.-]+:([\w.-]+)(:[^"']*)?["']|group *[:=].*?\bname *[:=] *["']([\w.-]+)["'](.*))/gm;

/** A build script is a program, so only the coordinates that it spells out can be read. */
export const readGradleScript: Reader = (text) =>
  [...text.replace(/^\s*\/\*.*?\*\//gms, '').matchAll(COORDINATES)].flatMap(
    ([, configuration = '', short, version, long = '', rest = '']) =>
      /^(?:exclude|include|force)/.test(configuration)
        ? []
        : { name: short ?? long, spec: version ?? rest, dev: /test|classpath/i.test(configuration) },
  );

export const readGradleCatalog: Reader = (text) => {
  const catalog = parse(text);
  return Object.values(asTable(catalog.libraries)).flatMap((library) => {
    const { module = library, name } = asTable(library);
    const artifact = typeof module === 'string' ? module.split(':')[1] : name;
    const { ref } = tableAt(library, 'version');
    const spec = JSON.stringify([library, typeof ref === 'string' && asTable(catalog.versions)[ref]]);
    return typeof artifact === 'string' ? { name: artifact, spec, dev: false } : [];
  });
};
