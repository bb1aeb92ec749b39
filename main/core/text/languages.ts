import { globMatcher } from './globs.ts';

/** What a file shows when it is no source in any language: a translation, a video, generated code. */
export const NO_LANGUAGE = '';

const OBJECTIVE_C = /^\s*(?:@(?:interface|implementation|protocol|property|end)\b|#import\s*[<"])/m;

/** The endings that several languages share, with what tells each apart. */
const AMBIGUOUS: Readonly<Record<string, readonly (readonly [tag: string, sign: RegExp])[]>> = {
  ts: [[NO_LANGUAGE, /^(?:<\?xml |<!DOCTYPE TS>|<TS\b|\s+<(?:translation[ >]|location filename=))/m]],
  m: [
    ['objective-c', OBJECTIVE_C],
    ['matlab', /^\s*(?:%|function\s.*[=(]|classdef\s)/m],
  ],
  h: [
    ['objective-c', OBJECTIVE_C],
    [
      'c++',
      /^\s*(?:template\s*<|namespace\s+\w+\s*\{|class\s+\w+|(?:public|private|protected):|#include <[a-z_]+>)|\bstd::/m,
    ],
  ],
  pl: [
    ['perl', /^#!.*perl|^\s*(?:use (?:strict|warnings)|my [$@%(])/m],
    ['prolog', /^[^#\n]*:-/m],
  ],
  r: [[NO_LANGUAGE, /^REBOL\s*\[|^resource '/im]],
  sql: [[NO_LANGUAGE, /^-- (?:MySQL|MariaDB|PostgreSQL database) dump/m]],
};

/** A sign further down than this is more likely to be in a string. */
const OPENING = 20_000;

export const endingOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const isAmbiguous = (path: string): boolean => Object.hasOwn(AMBIGUOUS, endingOf(path));

/** The language that the text of a file with an ambiguous ending shows, if it shows one. */
export function languageByContent(path: string, text: string): string | undefined {
  const signs = isAmbiguous(path) ? AMBIGUOUS[endingOf(path)] : [];
  const opening = text.slice(0, OPENING);
  // Markup may be quoted in a program, but no program begins with it.
  if (endingOf(path) === 'ts' && !/^\s*</.test(opening)) return undefined;
  return signs?.find(([, sign]) => sign.test(opening))?.[0];
}

export const isAttributesFile = (path: string): boolean => /(?:^|\/)\.gitattributes$/.test(path);

/** Whether `.gitattributes` files mark a path as `linguist-generated` or `linguist-vendored`. */
export function foreignMatcher(
  files: readonly { readonly path: string; readonly text: string }[],
): (path: string) => boolean {
  // A later line overrides an earlier one, and a deeper file one that is above it.
  const rules = files
    .toSorted((a, b) => a.path.length - b.path.length)
    .flatMap(({ path, text }) => {
      const folder = path.slice(0, path.lastIndexOf('/') + 1);
      return text.split('\n').flatMap((line) => {
        const [, quoted, bare = quoted, settings = ''] = /^\s*(?:"([^"]+)"|([^#\s]\S*))\s(.*)/.exec(line) ?? [];
        const marks = [...settings.matchAll(/(?<!\S)([-!]?)linguist-(generated|vendored)(?:=(\w+))?(?!\S)/g)];
        if (!bare || marks.length === 0) return [];
        const glob = globMatcher([bare.includes('/') ? bare.replace(/^\//, '') : `**/${bare}`]);
        const matches = (file: string): boolean => file.startsWith(folder) && glob(file.slice(folder.length));
        return marks.map(([, unset, name, value]) => ({ matches, name, isSet: !unset && value !== 'false' }));
      });
    });
  return (path) =>
    rules.length > 0 &&
    ['generated', 'vendored'].some((name) => rules.findLast((rule) => rule.name === name && rule.matches(path))?.isSet);
}
