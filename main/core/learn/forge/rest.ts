import * as z from 'zod';
import { parseReply, type Connection, type Reply } from './http.ts';
import type { Listed, Page } from './pull.ts';

export const dateField = z.string().refine((text) => !Number.isNaN(Date.parse(text)));
export const textField = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

/** A list that is longer than this has a fault in its paging. */
const MOST_PAGES = 5_000;

/** Only the number is taken from a link: a forge behind a proxy often has a wrong idea of its own address. */
function nextPage({ headers }: Reply): string | undefined {
  const link = /<[^>]*[?&]page=(\d+)[^>]*>; *rel="next"/.exec(String(headers.link))?.[1];
  return link ?? /^\d+$/.exec(String(headers['x-next-page']))?.[0];
}

function totalOf({ headers }: Reply): number | undefined {
  const total = headers['x-total-count'] ?? headers['x-total'];
  return /^\d+$/.test(String(total)) ? Number(total) : undefined;
}

export interface Rest {
  /** Undefined if it is not there. */
  one<T>(path: string, shape: z.ZodType<T>): Promise<T | undefined>;
  /** Every page of a list, which is empty if it is not there. */
  all<T>(path: string, shape: z.ZodType<T>): Promise<T[]>;
  /** The same for a list that the forge may keep from this reader, which is then undefined. */
  allowed<T>(path: string, shape: z.ZodType<T>, refusals?: readonly number[]): Promise<T[] | undefined>;
  /** The length of a list, where the forge gives it. */
  count(path: string): Promise<number | undefined>;
  page<T>(
    path: string,
    shape: z.ZodType<T>,
    from: { cursor?: string; etag?: string },
    listed: (item: T) => Listed,
  ): Promise<Page | undefined>;
}

/** The REST conventions that the forges share. `size` is the query that asks for the longest page. */
export function restAt(connection: Connection, base: string, size: string): Rest {
  const get = (path: string, page: string, etag?: string): Promise<Reply> =>
    connection.send(`${base}${path}${path.includes('?') ? '&' : '?'}${size}&page=${page}`, { etag });
  const every = async <T>(path: string, shape: z.ZodType<T>, absent: readonly number[]): Promise<T[] | undefined> => {
    const items: T[] = [];
    for (let page: string | undefined = '1', count = 0; page && count < MOST_PAGES; count++) {
      const reply = await get(path, page);
      if (absent.includes(reply.status)) return undefined;
      const more = parseReply(connection, z.array(shape).nullable(), reply) ?? [];
      items.push(...more);
      // Some of Gitea's lists give their length, and no link to the next page.
      page =
        nextPage(reply) ??
        (more.length > 0 && items.length < (totalOf(reply) ?? 0) ? String(Number(page) + 1) : undefined);
    }
    return items;
  };
  return {
    async one(path, shape) {
      const reply = await connection.send(base + path);
      return [404, 410].includes(reply.status) ? undefined : parseReply(connection, shape, reply);
    },
    all: async (path, shape) => (await every(path, shape, [404, 410])) ?? [],
    allowed: (path, shape, refusals = [401, 403, 404]) => every(path, shape, refusals),
    count: async (path) => totalOf(await connection.send(base + path)),
    async page(path, shape, { cursor = '1', etag }, listed) {
      const reply = await get(path, cursor, etag);
      if (reply.status === 304) return undefined;
      // Gitea lists a pull request that it cannot load as null.
      const items = parseReply(connection, z.array(shape.nullable()), reply);

      return {
        items: items.flatMap((item) => (item === null ? [] : listed(item))),
        next: items.length > 0 ? nextPage(reply) : undefined,
        total: totalOf(reply),
        etag: reply.headers.etag,
      };
    },
  };
}

const CLOSING =
  /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)):? +(\S{0,200}?)(?:#|\/issues\/)(\d{1,9})\b/gi;

/** The issues of this repository that some text says it closes. */
export function closedIn(text: string, repository: string): number[] {
  const isHere = (place: string): boolean =>
    !place || `/${place}`.toLowerCase().endsWith(`/${repository.toLowerCase()}`);
  return [
    ...new Set([...text.matchAll(CLOSING)].flatMap(([, place = '', number]) => (isHere(place) ? Number(number) : []))),
  ];
}
