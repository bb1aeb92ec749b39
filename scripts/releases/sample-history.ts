import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const HOUR_MS = 3_600_000;

const manifest = (...names: string[]): string =>
  `${JSON.stringify({ name: 'shop', dependencies: Object.fromEntries(names.map((name) => [name, '^1.0.0'])) }, null, 2)}\n`;

const PRICES = `Keep prices as integer cents

Floats broke rounding on invoices, because 0.1 + 0.2 is not 0.3 and the
error grew with each line. We looked at three ways out:

- a decimal library, which doubles the size of the bundle
- rounding after each step, which still lost a cent on large orders
- integer cents, which need a conversion only at the edges

The cost is that currencies with three decimals need their own factor.`;

const WEBHOOKS = `Verify webhooks before parsing them

A forged refund reached the ledger last week. From now on every handler
must:

1. check the signature against the raw body
2. reject a timestamp older than five minutes
3. never log the payload, e.g. in an error report

Do not retry a rejected delivery, because the sender already does.`;

const ADR = `# 1. Keep orders in Postgres

## Status

Accepted

## Context

An order, its lines and its payment must change together. The document store that the prototype used lost the lines of
two orders during a failover.

## Decision

We will keep orders in Postgres, because it gives us transactions across tables.

## Consequences

Every change of the schema needs a migration.
`;

const UPLOAD = `export function upload(image) {
  // Images must be resized before the upload, because the gateway drops bodies over ten megabytes.
  return send(resize(image, 2048));
}
`;

/**
 * Writes a small repository that has each sort of history that makes or retires a memory. `index` is called wherever
 * Continuum must see a commit before it is rewritten, and at the end.
 */
export function writeSampleHistory(dir: string, env: Record<string, string>, index: () => void): void {
  // Only recent work raises questions.
  let time = Date.now() - 72 * HOUR_MS;
  const git = (...args: string[]): string => {
    const date = `${Math.floor(time / 1000)} +0100`;
    const dated = { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    return execFileSync('git', args, { cwd: dir, env: dated, encoding: 'utf8', stdio: 'pipe' }).trim();
  };
  const commit = (message: string, files: Record<string, string> = {}, ...options: string[]): string => {
    time += HOUR_MS;
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content);
    }
    git('add', '-A');
    git('commit', '-m', message, ...options);
    return git('rev-parse', 'HEAD');
  };

  mkdirSync(dir, { recursive: true });
  git('init', '-b', 'main');
  commit('Start the shop', { 'package.json': manifest(), 'src/index.js': 'export const name = "shop";\n' });
  commit(PRICES, { 'src/price.js': 'export const toCents = (amount) => Math.round(amount * 100);\n' });
  commit(WEBHOOKS, { 'src/webhook.js': 'export const accept = (hook) => verify(hook.raw) && isFresh(hook.time);\n' });
  commit('Use moment for delivery dates\n\nIt parses the formats of all our carriers, so that we need no parser.', {
    'package.json': manifest('moment'),
    'src/dates.js': 'import moment from "moment";\nexport const due = (day) => moment(day).add(3, "days");\n',
  });
  commit('Use axios for carrier requests', {
    'package.json': manifest('axios', 'moment'),
    'src/carrier.js': 'import axios from "axios";\nexport const quote = (url) => axios.get(url);\n',
  });
  const cached = commit('Cache carts in Redis\n\nThe cart page was slow because each view read five tables.', {
    'src/cache.js': 'export const cachedCart = (redis, id) => redis.get(`cart:${id}`).then(JSON.parse);\n',
  });
  git('revert', '--no-commit', cached);
  commit(
    `Revert "Cache carts in Redis"\n\nThis reverts commit ${cached}.\n\n` +
      'Redis evicted carts under load, so customers lost their items at checkout.',
  );
  commit('Replace moment with dayjs\n\nmoment mutates its dates, which caused two wrong delivery estimates.', {
    'package.json': manifest('axios', 'dayjs'),
    'src/dates.js': 'import dayjs from "dayjs";\nexport const due = (day) => dayjs(day).add(3, "day");\n',
  });
  commit('Add image uploads', { 'src/upload.js': UPLOAD });
  commit('Record where orders are kept', { 'docs/adr/0001-keep-orders-in-postgres.md': ADR });
  commit('Lower the discount ceiling\n\nThe Quillfeather contract forbids more, because it fixes our margin.', {
    'src/discount.js': 'export const ceiling = (order) => Math.min(order.discount, 15);\n',
  });
  commit('Sort the catalogue by stock\n\nSold-out items led the page because it was sorted by name.', {
    'src/catalogue.js': 'export const sorted = (items) => items.toSorted((a, b) => b.stock - a.stock);\n',
  });

  git('switch', '-c', 'wishlist');
  commit('Keep wishlists in cookies\n\nGuests have no account, so there is no row to attach a wishlist to.', {
    'src/wishlist.js': 'export const wishlist = (request) => parseCookie(request.headers.cookie).wishes;\n',
  });
  git('switch', '-c', 'coupons', 'main');
  commit('Lock a coupon while it is redeemed\n\nTwo tabs could spend one coupon because the check raced the write.', {
    'src/coupon.js': 'export const redeem = (db, code) => db.lock(code, () => db.markSpent(code));\n',
  });
  commit('Expire coupons at midnight UTC\n\nLocal midnight let travellers use them twice, so we avoid time zones.', {
    'src/expiry.js': 'export const isExpired = (coupon, now) => now.toISOString().slice(0, 10) > coupon.lastDay;\n',
  });
  git('switch', 'main');
  index();

  commit('List items in stock first\n\nBuyers left because the first screen showed nothing to buy.', {}, '--amend');
  git('merge', '--squash', 'coupons');
  commit('Add coupons (#7)\n\n* Lock a coupon while it is redeemed\n\n* Expire coupons at midnight UTC');
  git('branch', '-D', 'coupons', 'wishlist');
  commit('Replace axios with ky', {
    'package.json': manifest('dayjs', 'ky'),
    'src/carrier.js': 'import ky from "ky";\nexport const quote = (url) => ky.get(url);\n',
  });
  index();
}
