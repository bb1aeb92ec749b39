import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Output } from '../../shared/contract/index.ts';
import type { Memory, MemoryDetail } from '../../shared/memory.ts';
import { NEUTRAL, PASSPHRASE, REMOTES, type Said } from './fixtures.ts';
import { install, type Installation } from './installation.ts';
import { writeSampleHistory } from './sample-history.ts';

const BARE = ['personal', 'encrypted', 'team'];
const SHOP = join(NEUTRAL, 'shop');
const PASSPHRASE_FILE = join(NEUTRAL, 'passphrase');
const ENCRYPT = ['--encrypt', '--passphrase-file', PASSPHRASE_FILE];
/** What a data folder holds that is safe to delete, or is made again. */
const PASSING = /^(scratch|locks|bin|logs|token)\b|\.sock$|-shm$/;

function computer(root: string, name: string): Installation {
  const installed = install(root, join(NEUTRAL, name));
  const config = `[user]\nname = Dev\nemail = dev@example.com\n[url "${NEUTRAL}/"]\ninsteadOf = ${REMOTES}\n`;
  writeFileSync(join(installed.user, '.gitconfig'), config);
  return installed;
}

const list = ({ json }: Installation): Memory[] => json<Output<'list'>>('list', '--limit', '0').memories;

function idOf(on: Installation, words: string): string {
  const memory = list(on).find(({ text }) => text.includes(words));
  if (!memory) throw new Error(`No memory says "${words}".`);
  return memory.id;
}

/** Does what a user does to their memories. */
function curate(desk: Installation): Pick<Said, 'edits' | 'answered'> {
  const { json } = desk;
  const add = (...args: string[]): string => json<Memory>('add', ...args).id;
  const weekly = add('shop', 'Releases go out on Fridays.', '--kind', 'decision');
  add('shop', 'Releases go out on Tuesdays, so that someone is there to watch.', '--supersedes', weekly);
  const note = add('shop', 'Never email an invoice before the payment settles.', '--kind', 'constraint');
  add('ideas', 'Écrire les reçus en français: 領収書も。', '--kind', 'preference');
  json('questions', 'fulfil', add('shop', 'Renew the carrier agreement.', '--kind', 'commitment'), 'Signed.');
  json('outdate', add('shop', 'The warehouse closes at four.', '--kind', 'fact'));

  const edits: Record<string, Partial<Memory>> = {};
  for (const [id, text] of [
    [note, 'Never email an invoice or a receipt before the payment settles.'],
    [idOf(desk, 'Lock a coupon'), 'Redeeming a coupon takes a row lock, or two tabs spend it twice.'],
  ] as const) {
    edits[id] = { text: json<Memory>('edit', id, text).text };
  }
  const uploads = json<Memory>('edit', idOf(desk, 'Add image uploads'), '--kind', 'pattern', '--tags', 'media');
  edits[uploads.id] = { kind: uploads.kind, tags: uploads.tags };
  const webhooks = idOf(desk, 'Verify webhooks');
  for (const id of [note, idOf(desk, 'Keep prices as integer cents'), webhooks]) json('edit', id, '--pin');
  json('edit', webhooks, '--unpin');
  const givenUp = list(desk).find(({ kind, text }) => kind === 'rejected' && text.includes('moment'));
  if (givenUp) json('edit', givenUp.id, '--pin');

  const question = json<Output<'questions'>>('questions').questions.find(({ text }) => text.includes('axios'));
  if (!question) throw new Error('The swap without a reason raised no question.');
  json('questions', 'answer', question.id, 'axios has no retries, and the carriers time out daily.');

  const { id } = json<Output<'journalWrite'>>('journal', 'write', 'I suspect the scheduler.', '--project', 'shop');
  json('journal', 'write', 'Two schedulers were running.', '--caused-by', id);
  json('journal', 'write', 'A quiet week.');
  return { edits, answered: question };
}

/** Pushes before and after forgetting, so that the remotes have segments that text was taken out of. */
function shareAndForget(desk: Installation, laptop: Installation, target: string): Said['forgotten'] {
  desk.json('add', 'shop', 'The Marrowgate audit is due before the launch.', '--kind', 'fact');
  desk.json('team', 'add', `${REMOTES}team.git`, 'shop');
  for (const { json } of [desk, laptop]) json('sync', 'init', `${REMOTES}personal.git`);
  for (const remote of ['sync', 'team']) desk.json(remote, 'push');
  laptop.json('sync', 'pull');
  laptop.json('add', 'shop', 'Returns are free for thirty days.', '--kind', 'fact');
  laptop.json('sync', 'push');

  desk.json('checkpoints', '--auto');
  for (const { path } of desk.json<Output<'checkpoints'>>('checkpoints').checkpoints) {
    copyFileSync(path, join(target, 'before-forgetting.checkpoint'));
    rmSync(path);
  }
  const forgotten = ['Marrowgate', 'Quillfeather'].map((word) => {
    const { id, source } = desk.json<Memory>('forget', idOf(desk, word));
    return { id, word, commit: source.commit };
  });
  for (const remote of ['sync', 'team']) desk.json(remote, 'push');
  desk.json('sync', 'init', `${REMOTES}encrypted.git`, ...ENCRYPT);
  desk.json('sync', 'push');
  return forgotten;
}

/** Each file is compressed, which also keeps the remote's key from looking like a leaked one. */
function packDataFolder(home: string, target: string): void {
  for (const entry of readdirSync(home, { recursive: true, withFileTypes: true })) {
    const path = relative(home, join(entry.parentPath, entry.name));
    if (!entry.isFile() || PASSING.test(path)) continue;
    mkdirSync(dirname(join(target, path)), { recursive: true });
    writeFileSync(join(target, `${path}.gz`), gzipSync(readFileSync(join(home, path)), { level: 9 }));
  }
}

function record(root: string, target: string): void {
  const [desk, laptop, teammate] = [computer(root, 'desk'), computer(root, 'laptop'), computer(root, 'teammate')];
  const git = (cwd: string, ...args: string[]): unknown => execFileSync('git', args, { cwd, env: desk.env });
  for (const name of BARE) git(NEUTRAL, 'init', '-q', '--bare', '-b', 'main', `${name}.git`);
  writeFileSync(PASSPHRASE_FILE, PASSPHRASE);

  const seen = new Set<string>();
  writeSampleHistory(SHOP, desk.env, () => {
    desk.json('track', SHOP);
    desk.json('index', '--no-vectors');
    for (const { id } of list(desk)) seen.add(id);
  });
  const curated = curate(desk);
  const forgotten = shareAndForget(desk, laptop, target);
  teammate.json('team', 'add', `${REMOTES}team.git`, 'shop');
  teammate.json('team', 'pull');
  desk.json('index');

  const memories = list(desk);
  for (const { id } of [...memories, ...forgotten]) seen.delete(id);
  const show = (id: string): MemoryDetail => desk.json('show', id);
  const details = memories.map(({ id }) => show(id));
  const said: Said = {
    memories,
    links: [...new Map(details.flatMap(({ links }) => links).map((link) => [link.id, link])).values()],
    journal: desk.json<Output<'journal'>>('journal', '--limit', '0').entries,
    history: Object.fromEntries(details.map(({ id, history }) => [id, history])),
    aliases: Object.fromEntries([...seen].map((id) => [id, show(id).id])),
    ...curated,
    forgotten,
    team: list(teammate),
  };
  writeFileSync(join(target, 'said.json'), `${JSON.stringify(said, null, 2)}\n`);

  // The data folder remembers where its copies went, so they go to the neutral folder first.
  desk.json('export', join(NEUTRAL, 'export.jsonl'));
  desk.json('backup', join(NEUTRAL, 'backup.age'), ...ENCRYPT);
  desk.json('checkpoints', '--auto');
  for (const name of ['export.jsonl', 'backup.age']) copyFileSync(join(NEUTRAL, name), join(target, name));
  packDataFolder(desk.home, join(target, 'data'));
  git(SHOP, 'bundle', 'create', '-q', join(target, 'shop.bundle'), 'main');
  for (const name of BARE)
    git(join(NEUTRAL, `${name}.git`), 'bundle', 'create', '-q', join(target, `${name}.bundle`), 'main');
}

/** Has the release in `root` write one of each thing that it stores, into `target`. */
export function recordData(root: string, target: string): void {
  mkdirSync(NEUTRAL);
  try {
    record(root, target);
  } finally {
    rmSync(NEUTRAL, { recursive: true, force: true });
  }
}
