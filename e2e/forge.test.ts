import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../testing/chromium.ts';
import { startGitLab } from '../testing/forges/gitlab.ts';
import { expectAccessible, expectText, patiently, press, visit } from '../testing/pages.ts';
import { createRepo } from '../testing/repo.ts';
import { createHome } from '../testing/sandbox.ts';

test('a forge is switched on and off on Projects, and its words stand with their change', async () => {
  const home = createHome({ model: true });
  const [shop, blog] = [createRepo('shop'), createRepo('blog')];
  const landing = shop.commit('Tweak pool');
  blog.commit('Start');
  blog.git('remote', 'add', 'origin', 'git@gitlab.invalid:acme/blog.git');
  const body = 'The bouncer starves beyond four connections.';
  const forge = await startGitLab([{ number: 1, title: 'Pool', by: 'owner', body, state: 'merged', landing }], 'none');
  onTestFinished(() => forge.close());
  writeFileSync(join(home.user, 'glab'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  mkdirSync(home.home);
  writeFileSync(
    join(home.home, 'config.json'),
    JSON.stringify({ port: 0, forge: { glabBin: join(home.user, 'glab') } }),
  );
  home.cli('track', shop.dir, blog.dir);
  const { output } = home.spawn('start');
  const signInLink = () => /http:\/\/127\.0\.0\.1:\d+\/signin\S+/.exec(output.stderr)?.[0];
  await expect.poll(signInLink, patiently).toBeDefined();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const main = page.locator('main');
  await page.goto(signInLink() as string);
  await visit(page, 'projects');
  await expectText(main, /https:\/\/gitlab\.invalid\/acme\/blog/);

  const toggle = page.getByRole('switch', { name: 'Read the pull requests of shop' });
  await toggle.click();
  await press(page, 'Cancel');
  await expect.poll(() => toggle.getAttribute('aria-checked'), patiently).toBe('false');
  await toggle.click();
  await page.getByLabel("Repository's page").fill(`${forge.url}/acme/web/shop`);
  await expectAccessible(page);
  forge.intercept = ({ url }) => (url.pathname.includes('projects') ? { status: 503 } : undefined);
  await press(page, 'Read them');
  await expectText(main, /answered with status 503/);
  forge.intercept = undefined;
  await press(page, 'Try again');
  await expectText(main, /acme\/web\/shop · 1 pull request/);

  await visit(page, `memory/${home.json('search', '--mode=keyword', 'bouncer').results[0].id}`);
  await expectText(main, /Description of !1.*owner \(contributor\).*merge_requests\/1.*bouncer starves/s);
  await visit(page, 'projects');
  await toggle.click();
  await page.getByLabel('Also erase what was read').check();
  await press(page, 'Stop reading');
  await expect.poll(() => home.json('search', '--mode=keyword', 'bouncer').results, patiently).toEqual([]);
});
