import { readBlobs, readTexts, type TreeFile } from '../../base/git/tree.ts';
import { breathe } from '../../base/jobs/slices.ts';
import { readCommit } from '../../records/commits/read.ts';
import { fileRole } from '../../text/file-roles.ts';
import { hashText, scanFingerprints } from '../extract/fingerprints.ts';
import { fileScope, probe, scanProbes } from '../extract/probes.ts';
import { probeOf, sortOf, toSample, type Sample } from '../extract/trace.ts';
import type { Run } from './run.ts';
import { areBack, seenIn, type Homes } from './verdicts.ts';

/** A trace's probes, and where the main line answers them. */
export interface Sighting {
  readonly key: string;
  readonly sample: Sample;
  readonly homes: Homes;
}

const FILTER_BITS = 2 ** 24;
const FILES_CONFIRMED = 30;

/** Looks in some files for the probes that `isLost` picks out by their homes. */
export async function relocate<T extends Sighting>(
  run: Run,
  sightings: readonly T[],
  files: readonly TreeFile[],
  isLost: (home: number) => boolean,
): Promise<T[]> {
  const found = new Map<number, number>();
  // Nearly every probe of a file is one that nobody asks for, and a bit says so faster than the map.
  const filter = new Uint8Array(FILTER_BITS / 8);
  const [byte, bit] = [(one: number) => (one & (FILTER_BITS - 1)) >>> 3, (one: number) => 1 << (one & 7)];
  for (const { sample, homes } of sightings) {
    sample.forEach((entry, i) => {
      if (!isLost(homes[i] ?? 0)) return;
      const one = probeOf(entry);
      found.set(one, 0);
      filter[byte(one)] = (filter[byte(one)] ?? 0) | bit(one);
    });
  }
  const read = found.size > 0 ? files.filter(({ path }) => fileRole(path) !== 'changelog') : [];
  for await (const { path, text } of readTexts(run.repository, read, run.signal)) {
    const home = hashText(path);
    scanProbes(path, text, (one) => {
      if ((filter[byte(one)] ?? 0) & bit(one) && found.get(one) === 0) found.set(one, home);
    });
    await breathe(run);
  }
  return sightings.map((sighting) => {
    const { sample, homes } = sighting;
    const homeOf = (entry: number, i: number): number =>
      (isLost(homes[i] ?? 0) ? found.get(probeOf(entry)) : homes[i]) ?? 0;
    return { ...sighting, homes: sample.map(homeOf) };
  });
}

/** Without the lines of which a copy was left. If that is most of them, the rest show nothing either. */
function withoutLeft<T extends Sighting>(sighting: T, left: ReadonlySet<number> | undefined): T {
  const entries = sighting.sample.map((entry, i) => ({ entry, home: sighting.homes[i] ?? 0 }));
  const removed = entries.filter(({ entry }) => sortOf(entry) === 'removed');
  const absent = removed
    .filter(({ entry }) => left && !left.has(probeOf(entry)))
    .map(({ entry, home }) => ({ entry: toSample({ absent: [probeOf(entry)] })[0] ?? 0, home }));
  const kept = [
    ...entries.filter((one) => !removed.includes(one)),
    ...(absent.length * 2 >= removed.length ? absent : []),
  ];
  return { ...sighting, sample: kept.map(({ entry }) => entry), homes: kept.map(({ home }) => home) };
}

/**
 * What a commit took out is back only if it was ever away. A diff does not show the rest of a file, so where the lines
 * seem to be back the files are read, once, as the commit left them.
 */
export async function confirmRemovals<T extends Sighting>(run: Run, sightings: readonly T[]): Promise<T[]> {
  const doubtful = sightings.filter(({ sample, homes }) => areBack(seenIn(sample, homes).removed));
  const files = doubtful.flatMap((sighting) => {
    const all = readCommit(run.core.store, run.project, sighting.key)?.files ?? [];
    const cut = all.filter(({ removed, status }) => removed && status !== 'deleted');
    return cut.length > FILES_CONFIRMED ? [] : [{ sighting, paths: cut.map(({ path }) => path) }];
  });
  const names = files.flatMap(({ sighting, paths }) => paths.map((path) => `${sighting.key}:${path}`));
  const texts = readBlobs(run.repository, names, run.signal);
  const confirmed = new Map(doubtful.map((sighting) => [sighting, withoutLeft(sighting, undefined)]));
  try {
    for (const { sighting, paths } of files) {
      const [wanted, left] = [new Set(sighting.sample.map(probeOf)), new Set<number>()];
      let isRead = true;
      for (const path of paths) {
        const [{ value: text }, scope] = [await texts.next(), fileScope(path)];
        isRead &&= text !== undefined;
        scanFingerprints(text ?? '', (one) => void (wanted.has(probe(one, scope)) && left.add(probe(one, scope))));
      }
      if (isRead) confirmed.set(sighting, withoutLeft(sighting, left));
    }
  } finally {
    await texts.return(undefined);
  }
  return sightings.map((sighting) => confirmed.get(sighting) ?? sighting);
}
