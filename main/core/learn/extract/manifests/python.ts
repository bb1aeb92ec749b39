import { parse } from 'smol-toml';
import { asTable, declaredIn, isDevGroup, stringsIn, tableAt, type Declared, type Reader } from './declared.ts';

const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*((?:[[<>=~!;@(].*)?)$/;

function required(lines: readonly string[], dev: boolean): Declared[] {
  return lines.flatMap((line) => {
    const [, name, spec = ''] = REQUIREMENT.exec(line.replace(/(?:^|\s)#.*|\s*\\$/, '').trim()) ?? [];
    return name ? { name, spec, dev } : [];
  });
}

const groups = (table: unknown, isDev: (group: string) => boolean): Declared[] =>
  Object.entries(asTable(table)).flatMap(([group, list]) => required(stringsIn(list), isDev(group)));

export const readPyproject: Reader = (text) => {
  const manifest = parse(text);
  const [project, tool] = [asTable(manifest.project), asTable(manifest.tool)];
  const poetry = asTable(tool.poetry);
  return [
    ...required(stringsIn(project.dependencies), false),
    ...groups(project['optional-dependencies'], isDevGroup),
    ...groups(manifest['dependency-groups'], () => true),
    ...groups(tableAt(tool, 'pdm', 'dev-dependencies'), () => true),
    ...required(stringsIn(tableAt(tool, 'uv')['dev-dependencies']), true),
    ...required(stringsIn(tableAt(manifest, 'build-system').requires), true),
    ...declaredIn(poetry.dependencies, false),
    ...declaredIn(poetry['dev-dependencies'], true),
    ...Object.values(asTable(poetry.group)).flatMap((group) => declaredIn(asTable(group).dependencies, true)),
  ].filter(({ name }) => name !== 'python' && name !== project.name);
};

export const readPipfile: Reader = (text) => {
  const manifest = parse(text);
  return [...declaredIn(manifest.packages, false), ...declaredIn(manifest['dev-packages'], true)];
};

/** A compiled list also pins what its entries need, and says "via" which of them. Nobody chose those. */
export const readRequirements: Reader = (text, path) =>
  text.split(/\r?\n(?=\S)/).flatMap((entry) => {
    const isIndirect = /# via\b/.test(entry) && !/\s-r |\((?:pyproject\.toml|setup\.\w+)\)/.test(entry);
    return isIndirect ? [] : required(entry.split(/\r?\n/, 1), isDevGroup(path));
  });

const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;
const LIST = new RegExp(String.raw`["']?([\w:.-]+)["']?\s*[=:]\s*\[((?:${QUOTED}|[^\]["'])*)\]`, 'g');

/** `setup.py` is a program, so only the lists that it spells out can be read. */
export const readSetupPy: Reader = (source) => {
  const text = source.replace(/(?:^|\s)#.*/g, '');
  const lists = (part: string): { key: string; items: string[] }[] =>
    [...part.matchAll(LIST)].map(([, key = '', body = '']) => ({
      key,
      items: (body.match(new RegExp(QUOTED, 'g')) ?? []).map((item) => item.slice(1, -1)),
    }));
  const extras = /extras_require\s*=\s*(?:\{[^}]*\}|dict\([^)]*\))/i.exec(text)?.[0] ?? '';
  return [...lists(text).filter(({ key }) => /requires?$|requirements$/i.test(key)), ...lists(extras)].flatMap(
    ({ key, items }) => required(items, isDevGroup(key) || key === 'setup_requires'),
  );
};

export const readSetupCfg: Reader = (text) => {
  let section = '';
  return text.split(/\r?\n(?=[^\s#])/).flatMap((entry) => {
    section = /^\[(.+)\]/.exec(entry)?.[1] ?? section;
    const [, key = '', value = ''] = /^([\w.-]+)\s*=(.*)/s.exec(entry) ?? [];
    const isList =
      section === 'options.extras_require' || (section === 'options' && /^(?!python).*_requires?$/.test(key));
    return isList ? required(value.split(/\r?\n/), isDevGroup(key) || key === 'setup_requires') : [];
  });
};
