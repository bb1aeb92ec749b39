import { redact } from '../../main/core/text/redact.ts';
import { printTable, timed } from '../report.ts';

/** Each keeps some rule searching for an end that never comes. */
const UNITS = ['a', 'a1-', 'password=', 'secret_key_', '://a:', 'eyJ' + 'aaaaaaaa-'];

export async function run(): Promise<void> {
  const rows = [];
  for (const unit of UNITS) {
    const time = (bytes: number): Promise<number> => {
      const line = `${unit.repeat(bytes / unit.length)} ! token=`;
      return timed(() => redact(line));
    };
    await time(1e5);
    const [small, large] = [await time(1e6), await time(1e7)];
    rows.push({ 'A line of': unit, '1 MB, ms': small, '10 MB, ms': large, Ratio: large / small });
  }
  printTable('Redacting one long line', rows);
}
