import type { Layer, Verdict } from '../../shared/contract/check.ts';
import { day, describePlace, shortCommit } from '../../shared/format.ts';
import { attribution } from '../../shared/remarks.ts';
import { VERSION } from '../../shared/version.ts';
import { escapeMarkdown } from '../core/text/escape-markdown.ts';
import { shortForm, shortRemarks } from '../core/text/short-form.ts';
import { describeMemory, indent, paint, plain, plainJson } from './output.ts';

type Conflict = Verdict['conflicts'][number];

const REASON_LENGTH = 6_000;
const NAMES: Readonly<Record<Layer['name'], string>> = {
  rules: 'Rules',
  tail: 'Tail risk',
  principles: 'Principles',
  precedents: 'Precedents',
};

const at = ({ place }: Pick<Conflict, 'place'>): string => (place ? `${place.path}:${place.line}: ` : '');
const harmsOf = ({ risk }: Verdict): Layer['said'] => risk.layers.find(({ name }) => name === 'rules')?.said ?? [];
const sourceOf = ({ source, date }: Conflict): string =>
  [source.commit && `commit ${shortCommit(source.commit)}`, describePlace(source), source.author, day(date)]
    .filter(Boolean)
    .join(', ');

/** The memory's own words, and then those of its pull request, each with its source. */
const quotationsOf = (conflict: Conflict): { words: string; source: string }[] => [
  { words: shortForm(conflict, REASON_LENGTH).text, source: sourceOf(conflict) },
  ...shortRemarks(conflict.discussion, REASON_LENGTH).remarks.map((remark) => ({
    words: remark.quote,
    source: attribution(remark) ?? '',
  })),
];

export const hasFindings = (verdict: Verdict): boolean => verdict.conflicts.length + harmsOf(verdict).length > 0;

function layerLines({ risk }: Verdict, bullet: string, clean: (text: string) => string): string[] {
  return risk.layers.flatMap(({ name, level, said }) => [
    `${bullet}${NAMES[name]}: ${level ?? (said.length > 0 ? 'no score' : 'abstains')}`,
    ...said.map((one) => `  ${bullet}${clean(at(one) + one.text)}`),
  ]);
}

export function asText(verdict: Verdict, subject: string): string {
  const warnings = verdict.conflicts.map((conflict) =>
    [
      paint('yellow', at(conflict) + conflict.why),
      indent(describeMemory(conflict, REASON_LENGTH)),
      paint('dim', `  To dismiss it: continuum check --dismiss ${conflict.warning}`),
    ].join('\n'),
  );
  const risk = [paint('bold', `Risk: ${verdict.risk.level}`), ...layerLines(verdict, '  ', plain)].join('\n');
  return [...warnings, ...(hasFindings(verdict) ? [] : [`Nothing known stands against this ${subject}.`]), risk].join(
    '\n\n',
  );
}

export function asMarkdown(verdict: Verdict): string {
  const warnings = verdict.conflicts.map((conflict) => {
    const quotations = quotationsOf(conflict).flatMap(({ words, source }) => [
      words
        .split('\n')
        .map((line) => `> ${escapeMarkdown(line)}`.trim())
        .join('\n'),
      escapeMarkdown(source),
    ]);
    return [`#### ${escapeMarkdown(at(conflict) + conflict.why)}`, ...quotations].join('\n\n');
  });
  return plain(
    [
      `### Continuum: ${verdict.risk.level} risk`,
      ...warnings,
      layerLines(verdict, '- ', escapeMarkdown).join('\n'),
    ].join('\n\n'),
  );
}

export function asSarif(verdict: Verdict): string {
  const locations = ({ place }: Pick<Conflict, 'place'>): object[] =>
    place
      ? [
          {
            physicalLocation: {
              artifactLocation: { uri: place.path.split('/').map(encodeURIComponent).join('/') },
              region: { startLine: place.line },
            },
          },
        ]
      : [];
  // In SARIF's plain text, brackets make a link and braces a placeholder.
  const message = (text: string): object => ({ text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') });
  const results = [
    ...harmsOf(verdict).map((harm) => ({
      ruleId: 'harm',
      level: verdict.risk.level === 'critical' ? 'error' : 'warning',
      message: message(harm.text),
      locations: locations(harm),
    })),
    ...verdict.conflicts.map((conflict) => ({
      ruleId: 'conflict',
      level: 'warning',
      message: message(
        [conflict.why, ...quotationsOf(conflict).flatMap(({ words, source }) => [words, source])].join('\n\n'),
      ),
      locations: locations(conflict),
      partialFingerprints: { 'warning/v1': conflict.warning },
    })),
  ];
  const rules = [
    { id: 'harm', shortDescription: { text: 'The change does something harmful.' } },
    { id: 'conflict', shortDescription: { text: 'The change goes against a recorded reason.' } },
  ];
  const run = {
    tool: { driver: { name: 'Continuum', version: VERSION, rules } },
    results,
    properties: { risk: verdict.risk },
  };
  return plainJson(
    JSON.stringify(
      { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
      null,
      2,
    ),
  );
}
