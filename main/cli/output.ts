import { styleText } from 'node:util';
import { describeClaims, missingReason } from '../../shared/claims.ts';
import { day, describePlace, plural, shortCommit, timeLeft } from '../../shared/format.ts';
import { isMatter, type Memory } from '../../shared/memory.ts';
import type { Notice, Progress } from '../../shared/notices.ts';
import { attribution, withDeclined } from '../../shared/remarks.ts';
import { CONTROLS, plain } from '../core/text/controls.ts';
import { shortForm, shortRemarks } from '../core/text/short-form.ts';

type Style = Parameters<typeof styleText>[0];

export { plain };

/** `plain` for JSON, which loses nothing: `JSON.stringify` escapes only the first 32 control characters. */
export function plainJson(json: string): string {
  return json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, plain(text)) : plain(text);
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${plain(text)}\n`);
}

export function indent(text: string, prefix = '  '): string {
  return plain(text).replace(/^/gm, prefix);
}

/** Columns padded to their widest cell. The first row is the heading. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => plain(cell.toLocaleString('en'))));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const line = (row: readonly string[]): string =>
    row
      .map((cell, i) => cell.padEnd(width(i)))
      .join('  ')
      .trimEnd();
  return cells.map((row, i) => (i === 0 ? paint('dim', line(row)) : line(row))).join('\n');
}

const LENGTH = 420;
/** The first result is the answer, so it comes whole unless it is very long. */
const LEADING_LENGTH = 2_400;

let withScores = false;
export const showScores = (wanted: boolean): void => void (withScores = wanted);

export function describeMemory(memory: Memory, length = LENGTH, question?: string): string {
  const { commit } = memory.source;
  const marks = [
    memory.status === 'active' ? '' : memory.status,
    memory.pinned ? 'pinned' : '',
    memory.private ? 'private' : '',
    memory.branch ? `on ${memory.branch}` : '',
    memory.reinforced ? `reinforced ${plural(memory.reinforced, 'time')}` : '',
  ];
  const facts = [
    memory.project,
    day(memory.date),
    commit && shortCommit(commit),
    memory.passage && (attribution(memory.source) ?? describePlace(memory.source)),
    memory.source.type === 'manual' && !commit && describePlace({ ...memory.source, path: memory.source.files[0] }),
    memory.id,
    withScores && memory.similarity !== undefined && `similarity ${memory.similarity.toFixed(2)}`,
    withScores && memory.activation !== undefined && `activation ${memory.activation.toFixed(1)}`,
  ];
  const head = [paint('cyan', memory.kind), ...marks.filter(Boolean).map((mark) => paint('yellow', mark))];

  const { text, cut } = shortForm(memory, isMatter(memory) ? Infinity : length, question);
  const gaveUp = describeClaims(memory.claims);
  const lines = [
    `${head.join(' · ')}  ${paint('dim', facts.filter(Boolean).join(' · '))}`,
    indent(withDeclined(memory.source, text)),
  ];
  if (memory.source.code) lines.push(paint('dim', `  On: ${memory.source.code}`));
  const said = shortRemarks(memory.discussion, length, question);
  for (const remark of said.remarks)
    lines.push(
      paint('dim', `  ${attribution(remark)} · ${remark.id}`),
      indent(withDeclined(remark, remark.quote), '  > '),
    );
  if (cut || said.cut) lines.push(paint('dim', `  "continuum show ${memory.id}" has the rest.`));
  if (gaveUp) lines.push(paint('yellow', `  Gave up: ${gaveUp}`));
  if (memory.leads && missingReason(memory)) lines.push(paint('dim', `  ${missingReason(memory)}`));
  if (memory.successor) lines.push(paint('yellow', `  Replaced by ${memory.successor.id}: ${memory.successor.text}`));
  return lines.join('\n');
}

export const formatMemory = (memory: Memory): string => describeMemory(memory);

export function formatMemories(memories: readonly Memory[], empty = 'Nothing known.'): string {
  return memories.map(formatMemory).join('\n\n') || empty;
}

export function formatAnswers(memories: readonly Memory[], question: string): string {
  return (
    memories
      .map((memory, place) => describeMemory(memory, place === 0 ? LEADING_LENGTH : LENGTH, question))
      .join('\n\n') || 'Nothing known.'
  );
}

const TASKS: Readonly<Record<string, string>> = {
  history: 'Reading',
  code: 'Reading the comments and docs of',
  forge: 'Reading the pull requests of',
  vectors: 'Embedding',
  model: 'Downloading',
  enrich: 'Enriching',
};
const LOG_INTERVAL_MS = 5_000;
let lastLogged = 0;

function showProgress({ task, project, done, total, secondsLeft }: Progress): void {
  const amount = task === 'model' ? `${Math.round((done / total) * 100)}%` : `${done} of ${total}`;
  const left = secondsLeft && done < total ? `, ${timeLeft(secondsLeft)}` : '';
  const line = plain(`${TASKS[task] ?? task}${project ? ` ${project}` : ''}: ${amount}${left}`);
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ''}`);
  else if (done < total && Date.now() - lastLogged > LOG_INTERVAL_MS) {
    lastLogged = Date.now();
    warn(line);
  }
}

/** Progress and messages go to stderr, so that stdout holds only the result. */
export function showNotice(notice: Notice): void {
  if (notice.type === 'progress') showProgress(notice);
  if (notice.type === 'message') warn(notice.text);
}
