import { technologyOfDependency } from './technologies.ts';

const JAVASCRIPT = /(?:\bfrom|^\s*import|\b(?:import|require)\()\s*['"](?:npm:|jsr:)?([@\w][^'"\n]{0,200})['"]/gm;
const JVM = /^import (?:static )?([\w.]+)/gm;

/** For each ending, how its language names a module that is not the project's own file. */
const IMPORTS: ReadonlyMap<string, RegExp> = new Map(
  (
    [
      ['js jsx mjs cjs ts tsx mts cts vue svelte', JAVASCRIPT],
      ['py pyi', /^[ \t]*(?:from (?=[\w.]+ import )|import (?=[\w.]+(?: as \w+|, .*)?\s*$))(\w+)/gm],
      ['rs', /^[ \t]*(?:pub )?(?:use|extern crate) (\w+)/gm],
      ['go', /^(?:import |\t)(?:[\w.]+ )?"([\w.-]+\/[\w./-]+)"\s*$/gm],
      ['java kt scala groovy', JVM],
      ['cs', /^(?:global )?using (?:static )?([\w.]+);/gm],
      ['rb', /^[ \t]*require ['"]([\w/-]+)['"]/gm],
      ['php', /^use (\w+\\\w+)/gm],
    ] as const
  ).flatMap(([endings, pattern]) => endings.split(' ').map((ending) => [ending, pattern] as const)),
);

const patternOf = (path: string): RegExp | undefined => IMPORTS.get(path.slice(path.lastIndexOf('.') + 1));

export const mayImport = (path: string): boolean => patternOf(path) !== undefined;

/** The technologies that some code imports. An import that a comment only quotes does not count. */
export function technologiesImported(path: string, code: string): string[] {
  const pattern = patternOf(path);
  const tags = [...(pattern ? code.matchAll(pattern) : [])].flatMap(({ 1: module = '', index }) => {
    const before = code.slice(code.lastIndexOf('\n', index) + 1, index);
    if (/^\s*(?:\/\/|\/?\*)|['"`]/.test(before)) return [];
    const name = module.replace('\\', '/');
    const [root = ''] = pattern === JAVASCRIPT ? name.split('/') : [];
    return technologyOfDependency(name) ?? technologyOfDependency(root) ?? [];
  });
  return [...new Set(tags)];
}
