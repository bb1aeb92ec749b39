import { parse, type ParseError } from 'jsonc-parser';
import { asTable, declaredIn, type Declared, type Reader, type Table } from './declared.ts';

function parseJson(text: string): Table {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError('The manifest is not JSON.');
  return asTable(value);
}

/** `"fetch": "npm:ky@1"` depends on ky. */
const unalias = (one: Declared): Declared => ({
  ...one,
  name: /^"(?:npm|jsr):(@?[^@"]+)/.exec(one.spec)?.[1] ?? one.name,
});

export const readPackageJson: Reader = (text) => {
  const { dependencies, optionalDependencies, peerDependencies, devDependencies } = parseJson(text);
  const shipped = [dependencies, optionalDependencies, peerDependencies].flatMap((table) => declaredIn(table, false));
  return [...shipped, ...declaredIn(devDependencies, true)].map(unalias);
};

export const readDenoJson: Reader = (text) =>
  declaredIn(parseJson(text).imports, false)
    .filter(({ spec }) => /^"(?:npm|jsr|https?):/.test(spec))
    .map(unalias);

/** A name without a vendor, such as `php` or `ext-json`, is the platform. */
export const readComposerJson: Reader = (text) => {
  const manifest = parseJson(text);
  return [...declaredIn(manifest.require, false), ...declaredIn(manifest['require-dev'], true)].filter(({ name }) =>
    name.includes('/'),
  );
};
