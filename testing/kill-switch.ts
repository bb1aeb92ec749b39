// Loaded ahead of the product with --import. It counts the steps that touch the disk or start a program, and at
// step KILL_AT asks its parent for a SIGKILL: at once, or KILL_LATE milliseconds into whatever comes next.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import Database from 'better-sqlite3';

const [target, late] = [Number(process.env.KILL_AT), Number(process.env.KILL_LATE)];
let [steps, statements] = [0, 0];

function step() {
  if (++steps !== target) return;
  if (late > 0) fs.writeSync(3, 'now');
  else process.kill(process.pid, 'SIGKILL');
}

function watch(owner: object, names: readonly string[], counts: (self: { source?: string }) => boolean = () => true) {
  const methods = owner as Record<string, (...args: unknown[]) => unknown>;
  for (const name of names) {
    const original = methods[name]!;
    methods[name] = function (this: object, ...args: unknown[]) {
      if (counts(this)) step();
      return original.apply(this, args);
    };
  }
}

const probe = new Database(':memory:');
const isMilestone = ({ source = '' }) => /^(COMMIT|VACUUM)/.test(source) || ++statements % 50 === 0;
watch(Object.getPrototypeOf(probe.prepare('SELECT 1')), ['run'], isMilestone);
probe.close();
watch(Database.prototype, ['exec', 'close']);
watch(fs, ['renameSync', 'linkSync', 'rmSync', 'writeFileSync', 'createWriteStream']);
watch(childProcess, ['spawn']);
syncBuiltinESMExports();
process.on('exit', () => fs.writeSync(3, String(steps)));
