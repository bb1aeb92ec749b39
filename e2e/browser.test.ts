import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../testing/chromium.ts';
import {
  createDeveloper,
  expectAccessible,
  expectText,
  patiently,
  press,
  SCREENS,
  SETTINGS,
  visit,
  watchFaults,
} from '../testing/pages.ts';

test('the same pages work in Chromium over HTTP, once it has signed in', async () => {
  const home = createDeveloper();
  const { child, output } = home.spawn('start');
  const signInLink = () => /http:\/\/127\.0\.0\.1:\d+\/signin\S+/.exec(output.stderr)?.[0];
  await expect.poll(signInLink, patiently).toBeDefined();
  const link = signInLink() as string;
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = watchFaults(page);
  const main = page.locator('main');

  await page.goto(new URL(link).origin);
  await expectText(main, /not signed in.*continuum link/);
  await expectAccessible(page);

  await page.goto(link);
  await press(page, 'Choose a folder…');
  await page.getByLabel('Folder').last().fill(home.shop.dir);
  await page.keyboard.press('Enter');
  await press(page, 'Continue with 2 repositories');
  await press(page, 'Start reading');
  await expectText(main, /shop\s+5 commits/);
  for (const route of [...SETTINGS, ...SCREENS]) await visit(page, route);

  await visit(page, 'settings');
  expect(await main.innerText()).not.toContain('Start at login');
  await press(page, 'Dark');
  const background = () => main.evaluate((element) => getComputedStyle(element).backgroundColor);
  await expect.poll(background, patiently).toBe('rgb(26, 27, 30)');

  await visit(page, 'stats');
  await press(page, 'Year in review');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as PNG')]);
  expect(download.suggestedFilename()).toMatch(/^continuum-\d{4}\.png$/);
  await page.keyboard.press('Escape');

  await visit(page, 'timeline');
  home.shop.commit('Ship orders by zeppelin', undefined, { date: new Date().toISOString() });
  await expectText(main, 'Ship orders by zeppelin');
  await page.keyboard.press('/');
  await page.getByRole('combobox', { name: 'Search your memories' }).fill('rounding');
  await expectText(page.getByRole('region', { name: 'Preview' }), 'Floats broke rounding');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expectText(main, /Evidence[^]*<img src=x/);

  child.kill();
  await expectText(page.getByRole('navigation'), 'Needs attention');
  await expectText(main, 'Floats broke rounding');
  expect(faults).toEqual([]);
}, 300_000);
