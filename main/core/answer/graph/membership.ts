import type { Store } from '../../base/store/store.ts';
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

interface Row {
  readonly no: number;
  readonly project: string;
  readonly kind: string;
  readonly status: string;
  readonly lists: string;
}

function toMember({ no, project, kind, status, lists }: Row): Member {
  const [technologies, files] = JSON.parse(lists) as [string[] | null, string[] | null];
  const modules = (files ?? [])
    .slice(0, 5)
    .filter((path) => fileRole(path) === 'code')
    .flatMap((path) => moduleOf(path) ?? []);
  const current = status === 'active' || status === 'stale';
  return {
    no,
    project,
    technologies: technologies ?? [],
    modules: [...new Set(modules)],
    explained: kind !== 'change',
    current,
  };
}

const built = new WeakMap<Store, { version: unknown; members: readonly Member[] }>();

/** Every memory's ties, newest first. Projected from the memories when first asked for, and kept until the log grows. */
export async function readMembers(store: Store): Promise<readonly Member[]> {
  const version = store
    .sql<string>("SELECT (SELECT max(no) FROM events) || ' ' || (SELECT max(no) FROM memories)")
    .pluck()
    .get();
  const known = built.get(store);
  if (known && known.version === version) return known.members;
  const page = store.sql<Row & { time: number }>(
    `SELECT no, project, kind, status, time, json_extract(rest, '$.tags', '$.source.files') AS lists
     FROM memories WHERE no > ? AND NOT noise AND status != 'abandoned' ORDER BY no LIMIT ?`,
  );
  const timed: (readonly [number, Member])[] = [];
  for (let rows = page.all(0, PAGE); rows.length > 0; rows = page.all(rows.at(-1)?.no, PAGE)) {
    for (const row of rows) timed.push([row.time, toMember(row)]);
    await new Promise(setImmediate);
  }
  const members = timed.sort((a, b) => b[0] - a[0]).map(([, member]) => member);
  built.set(store, { version, members });
  return members;
}
