import { writeSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { EXPORT_FORMATS } from '../../shared/contract/durability.ts';
import type { Input, Output } from '../../shared/contract/index.ts';
import { ContinuumError, systemCode } from '../../shared/errors.ts';
import { clip, plural } from '../../shared/format.ts';
import { resolvePaths } from '../system/paths.ts';
import { call, report, reporting, sharedCore, type Reporting } from './command.ts';
import { indent, plain, plainJson, table, warn } from './output.ts';
import { encrypting, passphraseOf, withPassphraseFile, type PassphraseOptions } from './passphrase.ts';
import { syncCommands, teamCommands } from './sync.ts';

const megabytes = (bytes: number): string => `${Math.max(bytes / 1e6, 0.1).toFixed(1)} MB`;

/** It opens no core, because the store may be what is broken. */
async function restore(
  file: string | undefined,
  options: Reporting & PassphraseOptions & { empty?: true },
): Promise<void> {
  const { restoreCheckpoint, startAfresh } = await import('../core/manage/backup/restore.ts');
  const place = (await import('../core/api/open.ts')).dataFolder(process.env, process.cwd());
  const kept = (previous: string | null): string => (previous ? ` What was there before is in ${previous}.` : '');
  if (options.empty) {
    if (file) throw new ContinuumError('invalid-input', '--empty restores no file.', 'Give one or the other.');
    const result = { previous: await startAfresh(place) };
    return report(
      options,
      result,
      ({ previous }) => `The store is empty; "index" and "sync pull" fill it.${kept(previous)}`,
    );
  }
  const restored = await restoreCheckpoint(place, { file }, () =>
    passphraseOf({ ...options, encrypt: true }, { twice: false }),
  );
  for (const note of restored.notes) warn(note);
  report(
    options,
    restored,
    ({ memories, previous }) => `Restored ${plural(memories, 'memory')} from ${restored.path}.${kept(previous)}`,
  );
}

/** Waits for a slow reader, so that a large export is never held in memory. */
function writeOut(pieces: Iterable<string>, clean: (text: string) => string): void {
  for (const piece of pieces) {
    for (let rest = Buffer.from(clean(piece)); rest.length > 0;) {
      try {
        rest = rest.subarray(writeSync(1, rest));
      } catch (error) {
        if (systemCode(error) === 'EPIPE') return;
        if (systemCode(error) !== 'EAGAIN') throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
      }
    }
  }
}

async function exportData(file: string | undefined, options: Reporting & Omit<Input<'export'>, 'file'>): Promise<void> {
  if (file && file !== '-') {
    const result = await call('export', { ...options, file });
    return report(options, result, ({ memories, path }) => `Exported ${plural(memories, 'memory')} to ${path}.`);
  }
  const { whileReading } = await import('../core/api/settle.ts');
  const { streamExport } = await import('../core/manage/transfer/export.ts');
  const clean = options.format === 'markdown' ? plain : plainJson;
  await whileReading(await sharedCore(), (core) => streamExport(core, options, (pieces) => writeOut(pieces, clean)));
}

function formatImport({ added, events, refused }: Output<'import'>): string {
  const summary = `Imported ${plural(added, 'new memory')}${events > 0 ? ` in ${plural(events, 'event')}` : ''}.`;
  return plain(
    [summary, ...refused.map(({ text, reason }) => `Not imported: "${clip(text, 80)}": ${reason}`)].join('\n'),
  );
}

async function verify(options: Reporting): Promise<void> {
  const result = await call('verify', {});
  report(options, result, ({ ok, events, devices, problems }) =>
    ok
      ? `Sound: ${plural(events, 'event')} from ${plural(devices, 'device')}.`
      : `The store does not verify:\n${indent(problems.join('\n'))}`,
  );
  if (result.ok) return;
  const { recoveryOffer } = await import('../core/base/store/errors.ts');
  const mendable = result.problems.every((problem) => problem.startsWith('Memory'));
  const remedy = mendable ? 'Run "continuum reindex".' : recoveryOffer(resolvePaths(process.env).home);
  throw new ContinuumError('store', `Found ${plural(result.problems.length, 'problem')}.`, remedy);
}

export function durabilityCommands(program: Command): void {
  syncCommands(program);
  teamCommands(program);

  encrypting(
    reporting(program, 'backup [file]', 'write one consistent checkpoint, by default into the data folder'),
    'encrypt it with a passphrase',
  )
    .option('--force', 'replace the file even if it is not an earlier backup')
    .action(async (file: string | undefined, options: Reporting & PassphraseOptions & { force?: true }) => {
      const made = await call('backup', { file, force: options.force, passphrase: await passphraseOf(options) });
      const facts = `${megabytes(made.bytes)}${made.encrypted ? ', encrypted' : ''}`;
      report(options, made, ({ memories, path }) => `Saved ${plural(memories, 'memory')} to ${path} (${facts}).`);
    });

  reporting(program, 'checkpoints', 'the checkpoints in the data folder')
    .option('--auto', 'first make the automatic one if it is due, as the app does')
    .option('--verify', 'try each one that is not encrypted, as a restore would')
    .action(async (options: Reporting & { auto?: true; verify?: true }) => {
      if (options.auto) await (await import('../core/manage/backup/backup.ts')).checkpointIfDue(await sharedCore());
      const { describeCheckpoints } = await import('../core/manage/backup/restore.ts');
      const place = (await import('../core/api/open.ts')).dataFolder(process.env, process.cwd());
      const { checkpoints } = await describeCheckpoints(place, options);
      const rows = checkpoints.map((one) => [
        one.time.slice(0, 16).replace('T', ' '),
        one.reason,
        megabytes(one.bytes),
        one.path,
      ]);
      const none = 'No checkpoint yet. "continuum backup" makes one.';
      report(options, { checkpoints }, () =>
        rows.length ? table([['Time (UTC)', 'Reason', 'Size', 'File'], ...rows]) : none,
      );
      const bad = checkpoints.filter(({ problem }) => problem);
      for (const { path, problem } of bad) warn(`${path}: ${problem}`);
      if (bad.length === 0) return;
      const remedy = '"continuum backup" makes a new one.';
      throw new ContinuumError('store', `${plural(bad.length, 'checkpoint')} would not restore.`, remedy);
    });

  withPassphraseFile(
    reporting(program, 'restore [file]', 'verify a checkpoint, by default the newest that verifies, and go back to it'),
  )
    .option('--empty', 'start with an empty store in place of a damaged or lost one')
    .action(restore);

  reporting(program, 'export [file]', 'everything as JSON Lines, or the memories as Markdown; by default to stdout')
    .addOption(new Option('--format <format>', 'jsonl, unless the file ends in .md').choices(EXPORT_FORMATS))
    .option('--project <project>', 'only this project')
    .option('--force', 'replace the file even if it is not an earlier export')
    .action(exportData);

  reporting(program, 'import <file>', 'read an export, a list of memories in JSON, or a file of Continuum 0.1')
    .option('--project <project>', 'the project of memories that name none')
    .action(async (file: string, options: Reporting & { project?: string }) =>
      report(options, await call('import', { ...options, file }), formatImport),
    );

  reporting(program, 'verify', 'check the database and every hash of the log').action(verify);

  reporting(program, 'reindex', 'rebuild every index from the log')
    .option('--no-vectors', 'leave the vectors for later')
    .action(async (options: Reporting & { vectors: boolean }) =>
      report(
        options,
        await call('reindex', options),
        ({ events, memories }) => `Rebuilt ${plural(memories, 'memory')} from ${plural(events, 'event')}.`,
      ),
    );
}
