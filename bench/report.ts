import { cpus, loadavg, totalmem } from 'node:os';

export function describeMachine(): string {
  const hardware = `${cpus().length} x ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${hardware}, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}

type Cell = string | number | undefined;

function format(cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? '';
  if (Number.isNaN(cell)) return '';
  return Number.isInteger(cell) || cell >= 100
    ? Math.round(cell).toLocaleString('en')
    : cell.toFixed(cell < 10 ? 2 : 1);
}

/** Prints a Markdown table, with the load of the machine, since other work distorts every time. */
export function printTable(title: string, rows: readonly Readonly<Record<string, Cell>>[]): void {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = [names, names.map(() => '-'), ...rows.map((row) => names.map((name) => format(row[name])))];
  const widths = names.map((_, i) => Math.max(...lines.map((line) => line[i]?.length ?? 0)));
  const padded = lines.map((line, row) => line.map((cell, i) => cell.padEnd(widths[i] ?? 0, row === 1 ? '-' : ' ')));
  console.log(
    `\n## ${title} (load ${loadavg()[0]?.toFixed(1)})\n\n${padded.map((line) => `| ${line.join(' | ')} |`).join('\n')}`,
  );
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);
export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** How long it takes, in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Whether a text has some words whole, however either is wrapped or marked up. */
export function holdsWords(text: string, words: string): boolean {
  const [all = '', wanted = ''] = [text, words].map((each) => each.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase());
  return all.includes(wanted);
}
