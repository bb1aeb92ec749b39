import type { Core } from '../../base/core/core.ts';
import { gitLines } from '../../base/git/run.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import type { CommitSign } from './transcript.ts';

export interface MadeCommit {
  readonly id: string;
  readonly time: number;
}

/** How far the time of a quiet commit may be from that of the command that made it. */
const SLACK_MS = 60_000;

/** The commits that a conversation made, as the repository has them, oldest first. */
export async function resolveCommits(core: Core, project: string, signs: readonly CommitSign[]): Promise<MadeCommit[]> {
  const repository = signs.length > 0 ? await repositoryOf(core, project) : undefined;
  if (!repository) return [];
  const named = signs.filter(({ id }) => /^[0-9a-f]{7,64}$/.test(id ?? ''));
  const input = named.map(({ id }) => `${id}\n`).join('');
  const found = await gitLines(repository, ['cat-file', '--batch-check'], { input });
  const made = named.flatMap(({ time }, i) => {
    const [id = '', type] = found[i]?.split(' ') ?? [];
    return type === 'commit' ? { id, time } : [];
  });

  const quiet = signs.filter(({ id, time }) => !id && time > 0).map(({ time }) => time);
  const since = `--since=${new Date(Math.min(core.now(), ...quiet) - SLACK_MS).toISOString()}`;
  const recent = quiet.length > 0 ? await gitLines(repository, ['log', '--all', since, '--format=%H %ct']) : [];
  for (const time of quiet) {
    const gap = (line: string): number => Math.abs(Number(line.split(' ')[1]) * 1000 - time);
    const [nearest] = recent.filter((line) => gap(line) <= SLACK_MS).sort((a, b) => gap(a) - gap(b));
    if (nearest) made.push({ id: nearest.split(' ')[0] ?? '', time });
  }
  return made.sort((a, b) => a.time - b.time || 0);
}
