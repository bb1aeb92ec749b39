import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { hasCommit } from '../../records/commits/read.ts';
import { listCheckouts, type Checkout } from '../../records/projects/checkouts.ts';

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const read = (...path: string[]): string | undefined => attempt(() => readFileSync(join(...path), 'utf8').trim());

/** The commits that a repository's work trees are on. Read from its files: starting git would double an answer's time. */
function headsOf(folder: string): string[] {
  const linked = /^gitdir: (.+)/.exec(read(folder, '.git') ?? '')?.[1];
  const own = linked ? resolve(folder, linked) : read(folder, '.git', 'HEAD') ? join(folder, '.git') : folder;
  const common = resolve(own, read(own, 'commondir') ?? '.');
  const worktrees = attempt(() => readdirSync(join(common, 'worktrees'))) ?? [];
  return [common, ...worktrees.map((name) => join(common, 'worktrees', name))].flatMap((dir) => {
    const head = read(dir, 'HEAD');
    const ref = /^ref: (.+)/.exec(head ?? '')?.[1];
    const packed = (): string | undefined =>
      read(common, 'packed-refs')
        ?.split('\n')
        .find((line) => line.endsWith(` ${ref}`))
        ?.split(' ')[0];
    const id = ref ? (read(common, ref) ?? packed()) : head;
    return id && /^[0-9a-f]{40,64}$/.test(id) ? [id] : [];
  });
}

function isBehind(core: Core, { path, project, tips }: Checkout): boolean {
  const heads = headsOf(path);
  return heads.length > 0 && (!project || tips === null || heads.some((id) => !hasCommit(core.store, project.id, id)));
}

/** Says so if any of these projects (null is all) has commits that are not read yet. */
export function behindNote(core: Core, projects: readonly string[] | null): string | undefined {
  const behind = listCheckouts(core).filter(
    (checkout) => (projects?.includes(checkout.project?.id ?? '') ?? true) && isBehind(core, checkout),
  );
  const names = [...new Set(behind.map(({ name }) => name))];
  if (names.length === 0) return undefined;
  const listed = names.slice(0, 3).join(', ') + (names.length > 3 ? ' and others' : '');
  return `The index is behind: ${listed} has commits not read yet. "continuum index" catches up.`;
}

export function joinNotes(...notes: readonly (string | undefined | false)[]): string | undefined {
  return notes.filter(Boolean).join(' ') || undefined;
}
