// The main job with nothing attached to the app.
import { expect, onTestFinished, test } from 'vitest';
import { sandboxArguments } from '../main/system/desktop.ts';
import { startDesktop } from '../testing/desktop.ts';
import { packagedApp } from '../testing/packaged.ts';
import { createDeveloper, patiently } from '../testing/pages.ts';
import { createUser } from '../testing/user.ts';

const COMMANDS = {
  'npm start': async () => ['npm', 'start'],
  'the packaged app': async () => [(await packagedApp()).executable, ...sandboxArguments()],
};

test.for(Object.entries(COMMANDS))(
  '%s leads from an empty home through set-up, the shortcut and a question to the open memory',
  { timeout: 600_000 },
  async ([, command]) => {
    const [file, ...args] = await command();
    const home = createDeveloper({ model: true });
    const desktop = await startDesktop();
    onTestFinished(desktop.stop);
    const user = createUser(desktop, home);
    const app = user.run(file, ...args);
    onTestFinished(app.kill);

    // `npm start` builds first.
    await expect.poll(user.windows, { timeout: 180_000 }).toEqual(['Continuum']);
    await user.sees('Found 2 repositories');
    await user.clickMainButton();
    await user.sees(/Which of these are you.*other@example/);
    await user.clickMainButton();
    await user.sees('Your history is ready');
    const shop = () => home.json('status').projects.find(({ name }: { name: string }) => name === 'shop');
    await expect.poll(shop, patiently).toMatchObject({ commits: 5, pending: 0 });
    await expect.poll(shop, patiently).toSatisfy(({ memories, embedded }) => embedded === memories);

    // With the window closed, the memory has to open a new one.
    user.press('ctrl+w');
    await expect.poll(user.windows, patiently).toEqual([]);
    user.press('ctrl+shift+space');
    await user.focusIsOn('Continuum search');
    await user.sees('Why did we');
    user.type('why is money not stored with decimals');
    await user.sees(/with decimals.*Floats broke rounding on invoices.*price\.ts/);
    user.press('ctrl+Return');
    await user.focusIsOn('Memory · Continuum');
    await expect.poll(user.windows, patiently).toEqual(['Memory · Continuum']);
    await user.sees(/Keep prices as integer cents.*Evidence|Evidence.*Keep prices as integer cents/);

    app.pressCtrlC();
    await expect.poll(app.processes, patiently).toEqual([]);
  },
);
