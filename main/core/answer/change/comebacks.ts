import type { Claim } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { settingsIn } from '../../learn/extract/code-names.ts';
import { isManifest } from '../../learn/extract/manifests/manifest.ts';
import { claimants, standingClaims } from '../../records/claims/claims.ts';
import { readMemory } from '../../records/memories/read.ts';
import { versionIn } from '../../text/versions.ts';
import type { Line, NetLines } from './lines.ts';
import type { Warning } from './warning.ts';

/** A dependency or a value that a commit gave up. */
export interface GivenUp {
  readonly id: string;
  readonly claim: Claim;
}

export function readGivenUp(store: Store, project: string): GivenUp[] {
  return claimants(store, [project]).flatMap((id) =>
    standingClaims(store, id).flatMap((claim) =>
      (claim.dependency ?? claim.value) && !claim.local ? { id, claim } : [],
    ),
  );
}

const spelling = (name: string): string => name.toLowerCase().replaceAll('_', '-');

/** The names of packages in a line of a manifest. Maven's are known by their last part. */
function declares({ path, text }: Line, dependency: string): boolean {
  const wanted = spelling(dependency.replace(/^.+:/, ''));
  return isManifest(path) && (spelling(text).match(/@?\w[\w./-]*/g) ?? []).some((name) => name === wanted);
}

function lineOf({ what, dependency, value, files }: Claim, change: NetLines): Line | undefined {
  const [added, removed] = [[...change.added.values()], [...change.removed.values()]];
  if (!dependency) {
    const sets = ({ text }: Line): boolean =>
      settingsIn(text).some((set) => spelling(set.key) === spelling(what) && set.value === value?.from);
    return added.find((line) => files.includes(line.path) && sets(line));
  }
  const line = added.find((one) => declares(one, dependency));
  if (!value) return removed.some((one) => declares(one, dependency)) ? undefined : line;
  return line &&
    `${versionIn(line.text.slice(line.text.toLowerCase().indexOf(dependency.toLowerCase()) + dependency.length))}.`.startsWith(
      `${value.from}.`,
    )
    ? line
    : undefined;
}

/** The dependencies, versions and values that a change brings back. */
export function broughtBack(store: Store, givenUp: readonly GivenUp[], change: NetLines): Warning[] {
  return givenUp.flatMap(({ id, claim }) => {
    const at = lineOf(claim, change);
    const memory = at && readMemory(store, id);
    const why = `Brings back ${claim.what}${claim.value ? ` at ${claim.value.from}` : ''}, which this commit gave up.`;
    return memory ? { memory, why, place: { path: at.path, line: at.line } } : [];
  });
}
