import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONG, SEED } from '../../../../testing/fuzz.ts';
import { comment, createCircle, EVERYWHERE, OWN } from '../../../../testing/leaks.ts';
import { code } from '../../../../testing/workflow.ts';

type Circle = Awaited<ReturnType<typeof createCircle>>;

/** A word that is said once, and what the rule makes of it. */
interface Mark {
  readonly word: string;
  readonly sort: 'message' | 'comment' | 'note' | 'private' | 'journal';
  fate: 'kept' | 'erased' | 'dropped';
  /** For a note or an entry. */
  id?: string;
}

const reason = (word: string) => `Route ${word} orders by hand\n\nWe do so because the ${word} gateway drops them.`;

function createSteps({ desk, laptop, mate, repo, spread }: Circle, marks: Mark[]) {
  const ignored: string[] = [];
  /** The marks of each commit, oldest first. */
  const commits: Mark[][] = [];
  let checkpoint: string | undefined;
  let exported: string | undefined;
  const mark = (sort: Mark['sort']) => {
    const word = `zq${String.fromCharCode(97 + (marks.length % 26), 97 + Math.floor(marks.length / 26))}ox`;
    return marks[marks.push({ word, sort, fate: 'kept' }) - 1] as Mark;
  };
  const choose = (pick: number, ...sorts: Mark['sort'][]) => {
    const kept = marks.filter(({ sort, fate }) => fate === 'kept' && sorts.includes(sort));
    return kept[pick % kept.length];
  };
  const write = async (sort: Mark['sort']) => {
    const made = mark(sort);
    const input = { project: 'shop', text: `Never page ${made.word} at night because ${made.word} sleeps` };
    const saved =
      sort === 'journal'
        ? desk.call('journalWrite', input)
        : desk.call('add', { ...input, private: sort === 'private' });
    made.id = (await saved).id;
  };
  const rewrite = async (how: (message: string) => unknown) => {
    const [message] = commits.at(-1) ?? [];
    if (!message) return;
    await desk.index();
    const next = mark('message');
    how(reason(next.word));
    message.fate = 'erased';
    commits.at(-1)?.splice(0, 1, next);
    await desk.index();
  };
  return {
    commit() {
      const [message, remark] = [mark('message'), mark('comment')];
      const n = marks.length;
      repo.commit(reason(message.word), {
        [`src/f${n}.ts`]: code(`work${n}`),
        [`d${n}/deal.js`]: comment(remark.word).split('\n')[0] + '\n',
      });
      commits.push([message, remark]);
    },
    index: () => desk.index(),
    amend: () => rewrite((message) => repo.git('commit', '-q', '--amend', '-m', message)),
    recommit: () => rewrite((message) => (repo.git('reset', '--soft', 'HEAD~'), repo.commit(message, {}))),
    async drop() {
      await desk.index();
      const last = commits.pop();
      if (last) repo.git('reset', '-q', '--hard', 'HEAD~');
      for (const each of last ?? []) if (each.fate === 'kept') each.fate = 'dropped';
      await desk.index();
    },
    async ignore(pick: number) {
      const chosen = choose(pick, 'comment');
      if (!chosen) return;
      ignored.push(`d${marks.indexOf(chosen) + 1}/`);
      await desk.call('configure', { changes: { ignore: ignored } });
      chosen.fate = 'erased';
    },
    note: () => write('note'),
    private: () => write('private'),
    journal: () => write('journal'),
    async forget(pick: number) {
      const chosen = choose(pick, 'message', 'note', 'private', 'journal');
      if (!chosen) return;
      await desk.index();
      const id = chosen.id ?? (await desk.memories()).find(({ text }) => text.includes(chosen.word))?.id ?? '';
      await desk.call(chosen.sort === 'journal' ? 'forgetEntry' : 'forget', { id });
      chosen.fate = 'erased';
    },
    sync: (pick: number) => (pick % 2 ? desk : laptop).call('syncPush', {}),
    share: (pick: number) => (pick % 2 ? desk : mate).call('teamPush', {}),
    spread,
    async export() {
      if (exported) await desk.call('import', { file: exported });
      exported = (await desk.call('export', { file: 'old.jsonl' })).path;
    },
    async restore() {
      if (checkpoint) {
        // A restore goes back, and only sync can bring the later notes again.
        await desk.call('syncPush', {});
        await desk.call('restore', { file: checkpoint });
        await desk.call('syncPull', {});
      }
      checkpoint = (await desk.call('backup', { file: 'safe' })).path;
    },
  };
}

const ACTIONS = [
  'commit',
  'index',
  'amend',
  'recommit',
  'drop',
  'ignore',
  'note',
  'private',
  'journal',
  'forget',
  'sync',
  'share',
  'spread',
  'export',
  'restore',
] as const;

test(
  'after any steps, a marked word is nowhere that the rule forbids, and all else is still there',
  { timeout: 3_600_000 },
  async () => {
    const picks = fc.array(fc.nat(99), { minLength: ACTIONS.length * 2, maxLength: ACTIONS.length * 2 });
    // Every run has every step, and those that need an earlier one twice.
    const order = fc.shuffledSubarray(
      [...ACTIONS, 'commit', 'commit', 'forget', 'export', 'restore', 'spread'] as const,
      { minLength: ACTIONS.length + 6 },
    );
    const property = fc.asyncProperty(order, picks, async (actions, numbers) => {
      const circle = await createCircle();
      const marks: Mark[] = [];
      const steps = createSteps(circle, marks);
      for (const [i, action] of (['commit', 'commit', ...actions] as const).entries())
        await steps[action](numbers[i] ?? 0);
      await circle.spread();
      const holding = await circle.contents();
      for (const { word, sort, fate } of marks) {
        const places = holding(word).filter((place) => fate !== 'dropped' || !['desk', 'laptop'].includes(place));
        const allowed = sort === 'private' || sort === 'journal' ? OWN : EVERYWHERE;
        expect(places, `${word}, a ${sort} that is ${fate}`).toEqual(fate === 'kept' ? allowed : []);
      }
      expect(await circle.verifyAll()).toEqual([]);
    });
    await fc.assert(property, { seed: SEED, numRuns: LONG ? 40 : 2, endOnFailure: true });
  },
);
