// How the app behaves on a desktop, with nothing attached to it. Each test goes on from where the one before it ended.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { AT_LOGIN } from '../main/app/platform.ts';
import { appCommand } from '../main/system/desktop.ts';
import { startDesktop, type Desktop } from '../testing/desktop.ts';
import { createDeveloper, patiently } from '../testing/pages.ts';
import { CLI } from '../testing/sandbox.ts';
import { createUser } from '../testing/user.ts';

const SHORTCUT = 'ctrl+shift+space';
const POPOVER = 'Continuum search';
const MEMORY = 'Memory · Continuum';
const TIMELINE = 'Timeline · Continuum';

let home: ReturnType<typeof createDeveloper>;
let desktop: Desktop;
let user: ReturnType<typeof createUser>;
let app: ReturnType<typeof user.run>;

const onScreen = (...titles: string[]) => expect.poll(user.windows, patiently).toEqual(titles);
const size = () => /\d+x\d+/.exec(desktop.xdotool('getactivewindow', 'getwindowgeometry'))?.[0];

function startApp(...flags: string[]) {
  const { file, args } = appCommand(home.env)!;
  return user.run(file, ...args, ...flags);
}

async function openMemory() {
  user.press(SHORTCUT);
  await user.focusIsOn(POPOVER);
  await user.sees('Actions');
  user.type('integer cents');
  await user.sees(/Floats broke rounding.*price\.ts/);
  user.press('ctrl+Return');
  await onScreen(MEMORY);
  await user.focusIsOn(MEMORY);
}

beforeAll(async () => {
  home = createDeveloper();
  home.json('track', home.shop.dir);
  home.json('index');
  desktop = await startDesktop();
  user = createUser(desktop, home);
  app = startApp();
});

afterAll(() => {
  app?.kill();
  desktop?.stop();
});

test('started by hand with a project tracked, it shows the search, which Escape hides', async () => {
  await user.focusIsOn(POPOVER);
  await user.sees('Recent memories');
  user.press('Escape');
  await onScreen();
});

test('the tray icon, the shortcut and `continuum app` show the search', async () => {
  desktop.clickTray();
  await user.focusIsOn(POPOVER);
  user.press(SHORTCUT);
  await onScreen();
  user.run(process.execPath, CLI, 'app');
  await user.focusIsOn(POPOVER);
  user.press('alt+F4');
  await onScreen();
});

test('a click elsewhere hides the search', async () => {
  await openMemory();
  user.press(SHORTCUT);
  await user.focusIsOn(POPOVER);
  desktop.xdotool('mousemove', '200', '600', 'click', '1');
  await onScreen(MEMORY);
});

test('a minimised window comes back with the keyboard, and with what was committed meanwhile', async () => {
  await user.focusIsOn(MEMORY);
  user.press('3');
  await user.sees('Show avatars in the header');
  const window = desktop.xdotool('getactivewindow');
  desktop.xdotool('windowminimize', window);
  await onScreen();
  home.shop.commit('Ship orders by zeppelin', undefined, { date: new Date().toISOString() });
  await expect.poll(() => home.json('status').projects[0].commits, patiently).toBe(6);
  desktop.xdotool('windowactivate', window);
  await user.focusIsOn(TIMELINE);
  await user.sees('Ship orders by zeppelin');
  user.press('2');
  await user.focusIsOn('Career stats · Continuum');
});

test('a window on another workspace comes to the user', async () => {
  desktop.xdotool('set_desktop', '1');
  await onScreen();
  await openMemory();
});

test('a window closed with Ctrl+W opens again at the size that it had', async () => {
  desktop.xdotool('getactivewindow', 'windowsize', '1000', '700');
  await expect.poll(size, patiently).toBe('1000x700');
  user.press('ctrl+w');
  await onScreen();
  await openMemory();
  expect(size()).toBe('1000x700');
});

test('both pages come back after their processes die', async () => {
  const crashed = app.renderers();
  expect(crashed.length).toBeGreaterThanOrEqual(2);
  for (const pid of crashed) process.kill(pid, 'SIGKILL');
  await vi.waitUntil(() => app.renderers().filter((pid) => !crashed.includes(pid)).length >= 2, patiently);
  await user.sees('Floats broke rounding');
  user.press(SHORTCUT);
  await user.focusIsOn(POPOVER);
  await user.sees('Recent memories');
  user.type('failover');
  await user.sees('Redis lost sessions');
  user.press('Escape', 'Escape');
  await onScreen(MEMORY);
});

test("Quit in the tray's menu closes the window and leaves no process", async () => {
  desktop.clickTray('3');
  await user.sees('Pause indexing');
  user.press('End', 'Return');
  await expect.poll(() => app.child.exitCode, patiently).toBe(0);
  await expect.poll(app.processes, patiently).toEqual([]);
});

test('started at login, it reads new commits and shows nothing', async () => {
  home.shop.commit('Sort orders by date');
  app = startApp(AT_LOGIN);
  await expect.poll(() => home.json('status').projects[0].commits, patiently).toBe(7);
  const second = startApp(AT_LOGIN);
  await expect.poll(() => second.child.exitCode, patiently).toBe(0);
  expect(user.windows()).toEqual([]);
  await openMemory();
});
