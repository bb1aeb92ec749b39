import { technologiesInText } from './technologies.ts';
import { stem } from './words.ts';

// The model finds "memoize" hardly closer to "cache" than "rename" is, so the field's own synonyms are listed.
const SYNONYMS = `
cache, memoize, memoise; retry, try again, reattempt; pool, recycle; compress, gzip; parallel, concurrent, concurrently,
multithreaded; lazy, lazily, on demand; batch, bulk; debounce, throttle; timeout, time limit, deadline; lock, mutex;
prefetch, preload; vendor, bundle a copy; job, task; async, asynchronous, asynchronously, non-blocking; mmap, memory map;
regex, regexp, regular expression; sleep, pause; minify, minimize; shard, partition; inline, embed; pin, freeze`;

/** What a product is, as someone would put it who does not name it. */
const DESCRIPTIONS = `
SQLite: embedded database, database file, file-based database, single-file database; Redis: in-memory store,
key-value store, in-memory database; Memcached: in-memory cache server; MongoDB: document database, document store;
Elasticsearch: search cluster, search server; Kafka: message broker, event streaming, distributed log;
RabbitMQ: message broker; Celery: distributed task queue; Docker: container; Kubernetes: container orchestrator,
container orchestration; S3: object storage, object store; WebSocket: persistent connection, persistent socket;
JWT: signed token, stateless token; Lambda: serverless function; WebAssembly: wasm`;

const WORD = /[\p{L}\d]+/gu;
const listOf = (text: string, by: RegExp): string[] => text.trim().split(by);

/** Each wording with those that it may stand for. */
const TABLE: readonly { said: string; meant: readonly string[]; isDescription?: true }[] = [
  ...listOf(SYNONYMS, /;\s+/).flatMap((row) => {
    const all = listOf(row, /,\s+/);
    return all.map((said) => ({ said, meant: all.filter((other) => other !== said) }));
  }),
  ...listOf(DESCRIPTIONS, /;\s+/).flatMap((row) => {
    const [name = '', ...descriptions] = listOf(row, /[:,]\s+/);
    return descriptions.map((said) => ({ said, meant: [name], isDescription: true as const }));
  }),
];

/** Where a text has some words in a row, in any of their forms. */
function spanOf(text: string, wording: string): [start: number, end: number] | undefined {
  const wanted = wording.toLowerCase().match(WORD)?.map(stem) ?? [];
  const words = [...text.matchAll(WORD)];
  const at = words.findIndex((_, i) => wanted.every((root, j) => stem(words[i + j]?.[0].toLowerCase() ?? '') === root));
  const [first, last] = [words[at], words[at + wanted.length - 1]];
  return first && last ? [first.index, last.index + last[0].length] : undefined;
}

/** Some words of a text, and the others that say the same. */
export interface Rewording {
  readonly said: string;
  readonly meant: readonly string[];
}

/** A text that names a product of its own describes no other. */
export function rewordingsOf(text: string): Rewording[] {
  const namesProduct = technologiesInText(text).length > 0;
  return TABLE.filter(({ said, isDescription }) => !(isDescription && namesProduct) && spanOf(text, said));
}

/** A text with each of its synonyms as another text has it: "memoize the rates" becomes "cache the rates". */
export function inWordsOf(other: string, text: string, rewordings: readonly Rewording[]): string {
  return rewordings.reduce((so, { said, meant }) => {
    const word = spanOf(other, said) ? undefined : meant.find((one) => spanOf(other, one));
    const span = word && spanOf(so, said);
    return span ? so.slice(0, span[0]) + word + so.slice(span[1]) : so;
  }, text);
}
