import { lastEventNumber } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import { lastMemoryNumber, memoryPages } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { fileRole } from '../../text/file-roles.ts';

/** What ties one memory into the graph. */
export interface Member {
  readonly no: number;
  readonly project: string;
  readonly technologies: readonly string[];
  readonly modules: readonly string[];
  readonly explained: boolean;
  readonly current: boolean;
}

/** Folders that only hold the real modules. */
const CONTAINERS = /^(?:src|lib|main|app|apps|packages|crates|pkg|internal|cmd|modules|services)$/;
const PAGE = 5_000;

/** `src/router/trie/node.ts` is in `src/router`. A file at the top is in no module. */
export function moduleOf(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  const own = folders.findIndex((folder) => !CONTAINERS.test(folder));
  return folders.slice(0, own < 0 ? undefined : own + 1).join('/') || undefined;
}

function toMember({ no, project, kind, status, tags, source }: StoredMemory): Member {
  const modules = source.files
    .slice(0, 5)
    .filter((path) => fileRole(path) === 'code')
    .flatMap((path) => moduleOf(path) ?? []);
  const current = status === 'active' || status === 'stale';
  return {
    no,
    project,
    technologies: tags,
    modules: [...new Set(modules)],
    explained: kind !== 'change',
    current,
  };
}

const built = new WeakMap<Store, { version: unknown; members: readonly Member[] }>();

/** Every memory's ties, newest first. Projected from the memories when first asked for, and kept until the log grows. */
export async function readMembers(store: Store): Promise<readonly Member[]> {
  const version = `${lastEventNumber(store)} ${lastMemoryNumber(store)}`;
  const known = built.get(store);
  if (known && known.version === version) return known.members;

  const timed: (readonly [number, Member])[] = [];
  for (const page of memoryPages(store, PAGE)) {
    for (const memory of page)
      if (!memory.noise && !memory.passage && memory.status !== 'abandoned')
        timed.push([Date.parse(memory.date), toMember(memory)]);
    await new Promise(setImmediate);
  }
  const members = timed.sort((a, b) => b[0] - a[0]).map(([, member]) => member);
  built.set(store, { version, members });
  return members;
}
