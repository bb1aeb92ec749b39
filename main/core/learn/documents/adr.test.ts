import { expect, test } from 'vitest';
import { outline } from '../../text/markdown.ts';
import { isAdrPath } from './adr-paths.ts';
import { readAdr } from './adr.ts';
import { dateIn } from './dates.ts';
import { resolve } from './references.ts';

const read = (text: string, path?: string) => readAdr(outline(text), path);
const DECISION = '\n\n## Decision\n\nWe will use Kafka.\n';

const LAYOUTS = [
  '# T\n\n## Status\n\n%',
  '# T\n\n## 1. STATUS:\n\n**%**',
  '# T\n\n## 📌 Status\n\n✅ %',
  '# T\n\n## Status: %',
  '# T\n\n## Status\n\n### %',
  '# T\n\n## Context\n\nOrders pile up.\n\n## Status\n\n%.',
  '# T\n\n## Metadata\n\n- Date: 2024-01-05\n- Status: %',
  '# T\n\n* Status: %\n* Deciders: all',
  '# T\n\n**Status:** %',
  '# T\n\n__Status__: `%`',
  '# T\n\n**Status** %',
  '# T\n\n**Status**\n\n%',
  '# T\n\nStatus\n: %',
  '# T\n\nStatus - %',
  '# T\n\n> **Date:** 5 May 2024 · **Status:** % · **Owner:** Sam',
  '# T\n\nDate: 2024-01-05 | Status: %',
  '# T\n\n| Status | % |\n|---|---|\n| Date | 2024-01-05 |',
  '# T\n\n| | |\n|---|---|\n| **Status** | % |\n| Superseded by: | N/A |',
  '# T\n\n| Date | Author | Status |\n|---|---|---|\n| 2024-01-05 | Sam | % |',
  '# T\n\nStatus | Date\n--- | ---\n% | 2024-01-05',
  '# T\n\n<table>\n<tr>\n<th>Status</th>\n<td>%</td>\n</tr>\n</table>',
  '# T\n\n[![Status](https://img.example/badge/status-%-green)](https://x.example)',
  '# T\n\n## Status\n\n- [ ] Superseded\n- [x] %\n- [ ] Deprecated',
  '# T\n\n## Status\n\n~~Deprecated~~ %',
  '# T\n\n## Status\n\n<del>Superseded by ADR-9</del>\n\n%',
  '# T\n\n## Status\n\nProposed → %',
  '# T\n\n## Status\n\n- 2024-03-01: %\n- 2024-01-05: Deprecated',
  '# T\n\n## Status\n\n| Date | Status |\n|---|---|\n| 5 Jan 2024 | Deprecated |\n| March 1st, 2024 | % |',
  '# T\n\n## Context\n\n```yaml\nstatus: deprecated\n```\n\n---\n\nStatus: %',
  '---\nStatus: "%" # or deprecated\nsuperseded-by: null\n---\n# T',
  '---\nstatus: %\nlink: [a](b.md)\nsuperseded_by: []\n---\n# T',
  '+++\ntitle = "T"\n[extra]\nstatus = "%"\n+++\n',
  'T\n#####\n\nStatus\n******\n\n%',
  '=====\nTitle\n=====\n\n:Date: 2024-01-05\n:Status: %',
  'Title\n=====\n\n.. list-table::\n\n   * - Status\n     - %',
  'Title\n=====\n\n+--------+-----+\n| Status | % |\n+--------+-----+',
  'Title\n=====\n\n======  ======\nStatus  %\nDate    today\n======  ======',
  '= T\n:status: %',
  '= T\n\nStatus:: %',
  '= T\n\n== Status\n\n// One of: proposed, accepted\n[.line-through]#Deprecated# *%*',
  '= T\n\n[cols="1,1"]\n|===\n|Date\n|2024-01-05\n\n|Status\n|%\n|===',
];

test.each(LAYOUTS)('the status is found in %j', (layout) => {
  const standings = ['Accepted', 'REJECTED', 'Frobbed'].map(
    (word) => read(layout.replace('%', word) + DECISION).standing,
  );
  expect(standings).toEqual(['accepted', 'rejected', 'unknown']);
});

test.each([
  ['Draft (written up after the planning call)', 'proposed'],
  ['On hold', 'proposed'],
  ['Not yet accepted', 'proposed'],
  ['Proposed, to be accepted once the trial ends', 'proposed'],
  ['Not accepted', 'rejected'],
  ['Abgelehnt', 'rejected'],
  ['却下', 'rejected'],
  ['Rejected because the accepted design is simpler', 'rejected'],
  ['Accepted (previously rejected)', 'accepted'],
  ['Accepted. Rejected options are listed below.', 'accepted'],
  ['Accepted\n\nDeprecated endpoints stay until June.', 'accepted'],
  ['Accepted\n\nSupersedes [2. Rejected ideas](0002-x.md)', 'accepted'],
  ['Accepted\n\nAmended by [3. Deprecated flags](0003-x.md)', 'accepted'],
  ['Accepted\n\nSuperseded by: none', 'accepted'],
  ['Accepted, partially superseded by ADR-4', 'accepted'],
  ['Accepted; will be superseded by ADR-4', 'accepted'],
  ['This decision was approved on 5 May 2024.', 'accepted'],
  ['Proposed 2024-01-05\nAccepted 2024-02-01\nReviewed 2025-01-01', 'accepted'],
  ['Proposed | **Accepted** | Rejected', 'accepted'],
  ['Accepted, later deprecated', 'deprecated'],
  ['Accepted\n\nSuperceded by [9. Next](0009-next.md)', 'superseded'],
  ['Accepted (superseded by 9)', 'superseded'],
  ['Accepted 2024-01-05\n\nFrozen 2024-06-01', 'unknown'],
  ['{proposed | rejected | accepted}', 'unknown'],
  ['Never accepted', 'unknown'],
  ['~~Accepted~~', 'unknown'],
  ['', 'unknown'],
])('%j is %s', (status, standing) => {
  expect(read(`# T\n\n## Status\n\n${status}${DECISION}`).standing).toBe(standing);
});

test.each([
  ['# T', 'adr/1.md', 'accepted'],
  ['# T', 'adr/rejected/1.md', 'rejected'],
  ['# [DEPRECATED] T\n\nStatus: accepted', 'adr/1.md', 'deprecated'],
  ['# T\n\n> **Note:** This ADR has been superseded by ADR-7.\n\nStatus: accepted', 'adr/1.md', 'superseded'],
  ['# T\n\n## Options\n\n### Cron\n\nStatus: rejected', 'adr/1.md', 'accepted'],
  ['# T\n\n## Context\n\nThe old cron job was replaced by [a worker](worker.md).', 'adr/1.md', 'accepted'],
  ['---\nstatus: proposed\n---\n# T\n\nStatus: accepted', 'adr/1.md', 'unknown'],
])('%j at %s is %s', (text, path, standing) => {
  expect(read(text + DECISION, path).standing).toBe(standing);
});

const RECORDS = ['adr/0001-a.md', 'adr/0002-b.rst', 'adr/20240105-c.md', 'other/0001-d.md'].map((path) => ({
  path,
  title: `Use ${path.split(/[-.]/)[1]}`,
}));

test.each([
  ['ADR-0001', 'a'],
  ['ADR 1 and adr-002', 'ab'],
  ['#2 (2024-01-01)', 'b'],
  ['[1. Title with 2 numbers](0001-a.html)', 'a'],
  ['[20240105-c](20240105-c.md)', 'c'],
  ['[ADR-1](../other/0001-d.md#decision)', 'd'],
  ['[ADR-1](https://x.example/elsewhere/0001-z.md)', ''],
  [':doc:`0002-b`', 'b'],
  ['xref:0001-a.adoc[the first]', 'a'],
  ['[[0002-b]]', 'b'],
  ['"Use b"', 'b'],
  ['parts of ADR-1', ''],
  ['ADR-1 in part', ''],
  ['the cron job of 2 years ago', ''],
])('%j names the records "%s"', (words, names) => {
  const found = (text: string, side: 'supersedes' | 'supersededBy') => {
    const titles = read(text)[side].map((one) => resolve(one, 'adr/0009-z.md', RECORDS)?.title.at(-1));
    return [...new Set(titles)].join('');
  };
  expect(found(`# T\n\n## Status\n\nAccepted\n\nSupersedes ${words}`, 'supersedes')).toBe(names);
  expect(found(`# T${DECISION}\n## Links\n\nSupersedes:\n\n- ${words}`, 'supersedes')).toBe(names);
  expect(found(`# T${DECISION}\nThis ADR replaces ${words}.`, 'supersedes')).toBe(names);
  expect(found(`# T\n\n- Status: superseded by ${words}`, 'supersededBy')).toBe(names);
  expect(found(`# T\n\n| **Superseded By** | ${words} |`, 'supersededBy')).toBe(names);
});

test('dates are read in any spelling that has one meaning', () => {
  const spellings = ['2024-05-16', '2024/5/16', '20240516', '16.05.2024', '16/05/2024', '5/16/2024', '16-May-2024'];
  for (const date of [
    ...spellings,
    'Thursday, May 16th, 2024',
    '16 MAY 2024',
    '2024年5月16日',
    '2024-05-16T09:00:00Z',
  ]) {
    expect(dateIn(date), date).toBe('2024-05-16');
  }
  expect(['01/02/2024', '2024-02-31', 'YYYY-MM-DD'].map(dateIn)).toEqual([undefined, undefined, undefined]);
});

test('a record about templates is no template', () => {
  const names = ['0007-email-templates.md', '0008-template-engine.md', '0009-x/README.md'];
  const others = ['template.md', 'adr-template-bare.md', '0000-my-template.md', 'README.md'];
  expect([...names, ...others].filter((name) => isAdrPath(`docs/adr/${name}`))).toEqual(names);
});
