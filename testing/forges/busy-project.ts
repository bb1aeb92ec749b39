import { hash } from 'node:crypto';
import type { FakePull, Said } from './server.ts';

/**
 * The pull requests of a busy project. Most have a few comments and threads, one in three closes an issue, and one in
 * a hundred has more comments than any page holds, or more threads than are asked for at first.
 */
export function busyProject(count: number): FakePull[] {
  const several = <T>(length: number, make: (i: number) => T) => Array.from({ length }, (_, i) => make(i));
  return several(count, (i) => {
    const number = i + 1;
    const said = (place: number): Said => ({
      by: place % 2 ? 'owner' : 'visitor',
      body: `Remark ${place} weighs option ${number} against the others.`,
    });
    const id = (place: number) => hash('sha1', `${number} ${place}`);
    return {
      ...{ ...said(0), number, title: `Change ${number}` },
      ...(number % 10 === 0 ? { state: 'closed' } : { state: 'merged', landing: id(-1) }),
      commits: several(1 + (number % 4), (place) => ({
        id: id(place),
        title: `Step ${place}`,
        date: '2025-01-01T00:00:00Z',
      })),
      comments: several(number % 200 === 0 ? 130 : number % 5, said),
      reviews: several(number % 2, said),
      threads: several(number % 200 === 101 ? 55 : number % 3, (line) => ({
        path: 'a.js',
        line: line + 1,
        posts: several(2, said),
      })),
      issues:
        number % 3 === 0 ? [{ ...said(2), number: count + number, title: `Fault ${number}`, comments: [said(3)] }] : [],
    };
  });
}
