import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { withoutDates } from './dates.ts';
import { cellsOf, linesOf, type Line } from './lines.ts';

const NAMES = {
  status:
    /^(?:(?:adr|current|decision|document|record) )?(?:status|state)(?: (?:history|log|(?:and|&) \w+|of th\w+ \w+))?$|^(?:estado|estatus|statut|état|stato|situação|stav|tila|durum|статус|ステータス|状態|状态|狀態|상태)$/,
  date: /^(?:(?:decision )?date(?: decided| accepted| started| documented)?|decided(?: on)?|created|datum|fecha|data|дата|日付|日期|날짜)$/,
  supersedes: /^(?:super[sc]edes?|replaces|obsoletes|deprecates)$/,
  supersededBy: /^(?:super[sc]ee?ded|replaced|obsoleted|deprecated) ?by$/,
  other:
    /^(?:deciders?|decision makers?|authors?|owners?|reviewers?|consulted|informed|tags|technical story|(?:last )?(?:updated|modified|reviewed))$/,
} as const;

/** Something that a record says about itself. */
export interface Field {
  readonly name: keyof typeof NAMES;
  /** Several for a list or a history. */
  readonly values: readonly string[];
}

/** A heading or a label without its number, emoji and marks. */
export const plainLabel = (label: string): string =>
  label
    .replace(/^(?::\w+: |\P{L}|[IVX]+\. )+(?=\p{L})/u, '')
    .replace(/[^\p{L}\p{N})]{1,20}$/u, '')
    .replace(/[-_\s]+/g, ' ')
    .toLowerCase();

export function fieldName(label: string): Field['name'] | undefined {
  const plain = label.length < 60 ? plainLabel(label) : '';
  return (Object.keys(NAMES) as Field['name'][]).find((name) => NAMES[name].test(plain));
}

const LABELLED = [
  /^(:?[^:：=]{2,40}?)\**\s*[:：=]+(?:\*\*(?=\s|$))?(.*)/,
  /^\*\*([^*]{2,40})\*\*(.*)/,
  /^(.{2,40}?)(?: [-–—] | \(|\t)(.*)/,
];
/** Several fields on one line. */
const NEXT_FIELD =
  /(?:\s[|·•—–-]|[,;.]|\s)\s+(?=\**\p{Lu}[\p{L} -]{2,20}\**:)|\s(?=\*\*\p{Lu}[\p{L} -]{2,20}(?::\*\*|\*\*:))/u;

/** "Status: accepted", however it is marked up. A label that stands alone has an empty value. */
export function labelled(text: string): { name: Field['name']; value: string } | undefined {
  for (const form of [...LABELLED, /^(.*)()/]) {
    const [, label = '', value = ''] = form.exec(text) ?? [];
    const name = fieldName(label);
    if (name) return { name, value: value.trim() };
  }
  return undefined;
}

/** A table has a field in each column, or one in each row. */
function fieldsOfTable(rows: readonly (readonly string[])[]): Field[] {
  const [head = [], ...body] = rows;
  const names = head.map(fieldName);
  const isLabelled = body.some(([first = '']) => fieldName(first)) || body.length === 0;
  if (names.slice(1).some(Boolean) && !isLabelled) return fieldsOfColumns(names, body);
  if (names[0] === 'status' && /^(?:by|who|when|notes?|comments?|reason|version)$/.test(plainLabel(head[1] ?? '')))
    return fieldsOfColumns(names, body);
  return rows.flatMap((cells) =>
    cells.flatMap((cell, i): Field[] => {
      const [name, own] = [i % 2 === 0 && fieldName(cell), labelled(cell)];
      if (name) return [{ name, values: [cells[i + 1] ?? ''] }];
      return own?.value ? [{ name: own.name, values: [own.value] }] : [];
    }),
  );
}

function fieldsOfColumns(names: readonly (Field['name'] | undefined)[], body: readonly (readonly string[])[]): Field[] {
  // Each step of a history keeps its date.
  const dateOf = (cells: readonly string[]): string => (body.length > 1 && cells[names.indexOf('date')]) || '';
  return names.flatMap((name, i) =>
    name
      ? { name, values: body.map((cells) => `${name === 'status' ? dateOf(cells) : ''} ${cells[i] ?? ''}`.trim()) }
      : [],
  );
}

/** The list, or else the line, under a label that stands alone. */
function valuesUnder(label: Line, after: readonly Line[]): Line[] {
  const end = after.findIndex(
    ({ text, opens }, i) => labelled(text) ?? (opens === 'paragraph' && (i > 0 || label.opens === 'item')),
  );
  return after.slice(0, end < 0 ? undefined : end);
}

/** The fields among some lines, and the lines that are left. */
export function readFields(lines: readonly Line[]): { fields: Field[]; rest: Line[] } {
  const [fields, rest]: [Field[], Line[]] = [[], []];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const own = line.text.startsWith('|') ? [] : line.text.split(NEXT_FIELD).flatMap((part) => labelled(part) ?? []);
    const after = (): Line[] => lines.slice(at + 1, at + 50);
    if (own.length === 0 && cellsOf(line)) {
      const end = after().findIndex((next) => next.opens ?? !cellsOf(next));
      const table = [line, ...after().slice(0, end < 0 ? undefined : end)];
      const found = fieldsOfTable(table.map((one) => cellsOf(one) ?? []));
      fields.push(...found);
      if (!found.some(({ name }) => name === 'status')) rest.push(...(found.length > 0 ? [] : table));
      at += table.length - 1;
    } else if (own[0] && own.length === 1 && !withoutDates(own[0].value).trim() && own[0].name !== 'date') {
      const under = valuesUnder(line, after());
      fields.push({ name: own[0].name, values: under.map(({ text }) => text) });
      at += under.length;
    } else if (own.length > 0) fields.push(...own.map(({ name, value }) => ({ name, values: [value] })));
    else rest.push(line);
  }
  return { fields, rest };
}

function flatten(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(flatten);
  if (value instanceof Date) return [value.toISOString()];
  if (typeof value === 'object') return value ? [Object.values(value).flatMap(flatten).join(', ')] : [];
  return [String(value as string)];
}

function fieldsOfData(data: object): Field[] {
  return Object.entries(data).flatMap(([key, value]: [string, unknown]): Field[] => {
    const name = fieldName(key);
    if (name) return [{ name, values: flatten(value).flatMap((one) => linesOf(one).map(({ text }) => text)) }];
    return value && typeof value === 'object' && !Array.isArray(value) ? fieldsOfData(value) : [];
  });
}

/** YAML or TOML. People put Markdown links in it unquoted, which neither allows, so then it is read line by line. */
export function frontMatterFields(text: string): Field[] {
  try {
    const isToml = /^[\w-]+ *=/.test(text.trim());
    const data: unknown = isToml ? parseToml(text) : parseYaml(text, { schema: 'failsafe', logLevel: 'error' });
    if (data && typeof data === 'object' && !/^[\w -]+: +#\d/m.test(text)) return fieldsOfData(data);
  } catch {
    // Read as lines below.
  }
  return readFields(linesOf(text.replace(/^# .*/gm, ''))).fields;
}
