import type { FileVersions, HistoryOptions } from '../../base/git/history.ts';
import type { DependencyChange } from '../../records/commits/commit.ts';
import { redact } from '../../text/redact.ts';
import { compareVersions, seriesOf, versionIn } from '../../text/versions.ts';
import type { Declared } from './manifests/declared.ts';
import { isManifest, readManifest } from './manifests/manifest.ts';

type Manifest = ReadonlyMap<string, Declared> | undefined;

/** What has to be read whole for `dependencyChanges`. */
export const MANIFESTS: HistoryOptions['whole'] = { wants: isManifest, before: true };

const MOST = 60;
const PATHS_KEPT = 200;
/** History is read newest first, so a file's text before one commit is its text after the next one to be read. */
const lastRead = new Map<string, { text: string; manifest: Manifest }>();

function parse(path: string, text: string | null): Manifest {
  if (text === null) return new Map();
  const last = lastRead.get(path);
  if (last?.text === text) return last.manifest;
  if (lastRead.size >= PATHS_KEPT) lastRead.clear();
  const manifest = readManifest(path, text);
  lastRead.set(path, { text, manifest });
  return manifest;
}

function stepBetween(before: Declared, after: Declared): Pick<DependencyChange, 'from' | 'to'> {
  const [from, to] = [versionIn(before.spec), versionIn(after.spec)];
  return from && to && (seriesOf(from) !== seriesOf(to) || compareVersions(to, from) < 0) ? { from, to } : {};
}

function changesIn({ path, before, after }: FileVersions): DependencyChange[] {
  const [now, then] = [after, before].map((text) => (text === undefined ? undefined : parse(path, text)));
  if (!now || !then) return [];
  return [...new Map([...now, ...then])].flatMap(([name, old]): DependencyChange | [] => {
    const kept = now.get(name);
    if (then.has(name) && kept?.spec === old.spec && kept.dev === old.dev) return [];
    const change = !kept ? 'removed' : then.has(name) ? 'updated' : 'added';
    const step = kept && change === 'updated' ? stepBetween(old, kept) : {};
    return { name: redact(name), change, manifest: redact(path), ...((kept ?? old).dev && { dev: true }), ...step };
  });
}

/** The dependencies that a commit adds, removes or updates. Where there are too many, updates are left out first. */
export function dependencyChanges(versions: readonly FileVersions[] = []): DependencyChange[] {
  const isUpdate = ({ change }: DependencyChange): number => Number(change === 'updated');
  return versions
    .flatMap(changesIn)
    .sort((a, b) => isUpdate(a) - isUpdate(b))
    .slice(0, MOST);
}
