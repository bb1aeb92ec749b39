import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse, type ParseError } from 'jsonc-parser';
import { settingsSchema, type Settings } from '../../../../shared/settings.ts';
import { writeAtomically } from '../../../system/files.ts';
import type { Paths } from '../../../system/paths.ts';
import { openConfig } from '../../base/config/config.ts';
import { decodeUserText, readUserFile } from '../../base/config/user-file.ts';
import { destinationOf } from '../../learn/llm/backends/choice.ts';

/** Values by dotted key. A list is one value. */
type Flat = ReadonlyMap<string, unknown>;

/** Taken over where this computer has made no choice. No other key is, so a new opt-in is safe until it is listed. */
const PREFERENCES =
  /^(?:projects|port|identities|shortcut|theme|startAtLogin|paused|model|checkpoints\.\w+|sync\.everyMinutes|extractor\.(?:dailyLimit|timeoutSeconds)|conversations\.(?:idleMinutes|minMessages))$/;

function flatten(value: unknown, path: readonly string[] = []): [string, unknown][] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[path.join('.'), value]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
}

/** The settings may have had a mistake when the checkpoint was made. All that can be read of them still counts. */
function salvage(text: string): { settings: Settings; written: Flat; whole: boolean } {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  for (let whole = errors.length === 0; ; whole = false) {
    const { data, error } = settingsSchema.safeParse(value);
    if (data) return { settings: data, written: new Map(flatten(value)), whole };
    const path = error.issues[0]?.path ?? [];
    // Within a list, the whole entry goes.
    const entry = path.findIndex((part) => typeof part === 'number');
    const key = entry < 0 ? path : path.slice(0, entry + 1);
    if (key.length === 0) return { ...salvage(''), whole: false };
    const holder = key.slice(0, -1).reduce((at, part) => Reflect.get(at as object, part), value) as object;
    if (Array.isArray(holder)) holder.splice(Number(key.at(-1)), 1);
    else Reflect.deleteProperty(holder, key.at(-1) ?? '');
  }
}

const has = <T>(list: readonly T[], item: T): boolean => list.some((other) => isDeepStrictEqual(other, item));
const union = <T>(own: readonly T[], more: readonly T[]): T[] => [...own, ...more.filter((item) => !has(own, item))];
const common = <T>(own: readonly T[], other: readonly T[]): T[] => own.filter((item) => has(other, item));
const staysLocal = ({ backend, url, model }: Pick<Settings['extractor'], 'backend' | 'url' | 'model'>): boolean =>
  destinationOf(backend, url, model).local;

/** What either side keeps out stays out, and text leaves unasked only where both sides had opted in. */
function stricter(here: Settings, there: Settings, mayPush: boolean): Record<string, unknown> {
  const [mine, theirs] = [here.extractor, there.extractor];
  return {
    ignore: union(here.ignore, there.ignore),
    'sync.exclude': union(here.sync.exclude, there.sync.exclude),
    'sync.enabled': here.sync.enabled && mayPush,
    'sync.autoSync': here.sync.autoSync && there.sync.autoSync && mayPush,
    'sync.conversations': here.sync.conversations && there.sync.conversations,
    teams: here.teams.map((team) => ({
      ...team,
      projects: common(team.projects, there.teams.find(({ repo }) => repo === team.repo)?.projects ?? []),
    })),
    'extractor.backend': !staysLocal(mine) && staysLocal(theirs) ? 'rules' : mine.backend,
    'extractor.reviewers': mine.reviewers.filter((reviewer) => staysLocal(reviewer) || has(theirs.reviewers, reviewer)),
    'conversations.tools': common(here.conversations.tools, there.conversations.tools),
    'conversations.quotesOnly': union(here.conversations.quotesOnly, there.conversations.quotesOnly),
    'forge.repositories': common(here.forge.repositories, there.forge.repositories),
    'documents.defaults': here.documents.defaults && there.documents.defaults,
    'documents.exclude': union(here.documents.exclude, there.documents.exclude),
  };
}

/**
 * Brings a checkpoint's `config.json` into the data folder: whole if there is none, and otherwise merged. Returns
 * what the user must be told. That names keys and never values, which may hold credentials.
 */
export function restoreSettings(paths: Paths, saved: Buffer | null): string[] {
  if (!existsSync(paths.config)) {
    if (saved) writeAtomically(paths.config, saved);
    return [];
  }
  const config = openConfig(paths);
  const here = config.read();
  const own = salvage(readUserFile(paths.config)).written;
  const { settings: there, written, whole } = salvage(saved ? decodeUserText(saved) : '');
  const [before, wanted] = [new Map(flatten(here)), new Map(flatten(there))];
  const changed = (values: [string, unknown][]): [string, unknown][] =>
    values.filter(([key, value]) => !isDeepStrictEqual(before.get(key), value));

  // A push by hand is the user's own act, so only a checkpoint that says "off", or cannot be read, stops that.
  const tightened = changed(Object.entries(stricter(here, there, whole && written.get('sync.enabled') !== false)));
  const taken = changed([
    ...[...written].filter(([key]) => PREFERENCES.test(key) && !own.has(key)),
    // The memories of added documents come along, and would turn stale if these were no longer read.
    ['documents.include', union(here.documents.include, there.documents.include)],
  ]);
  const changes = [...tightened, ...taken];
  const after = new Map(flatten(changes.length > 0 ? config.save(Object.fromEntries(changes)) : here));
  const holds = (now: unknown, value: unknown): boolean =>
    Array.isArray(now) && Array.isArray(value) ? value.every((item) => has(now, item)) : now === value;
  // Paths are expanded when they are read, so the files are compared as well as what they mean.
  const file = salvage(readUserFile(paths.config)).written;
  const left = [...written].filter(
    ([key, value]) => wanted.has(key) && !holds(after.get(key), wanted.get(key)) && !holds(file.get(key), value),
  );

  const say = (opening: string, values: [string, unknown][]): string[] =>
    values.length > 0 ? [`${opening}: ${values.map(([key]) => key).join(', ')}.`] : [];
  return [
    ...(whole
      ? []
      : [
          "The checkpoint's settings have a mistake. Check what is ignored and kept out of sync before you turn sync on.",
        ]),
    ...say("Settings made stricter or switched off, as the checkpoint's were", tightened),
    ...say('Settings taken over from the checkpoint', taken),
    ...say("Settings not taken over, where this computer's stay", left),
  ];
}
