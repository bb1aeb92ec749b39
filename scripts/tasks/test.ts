import { buildAll } from '../lib/bundle.ts';
import { provideElectron } from '../lib/electron.ts';
import { provideGitea } from '../lib/gitea.ts';
import { provideModel } from '../lib/model.ts';
import { runTool } from '../lib/shell.ts';
import { DESKTOP_TESTS_NEED, provideSystemPackages } from '../lib/system-packages.ts';

/** Why the end-to-end tests cannot run here, if they cannot. They drive an X11 desktop of their own. */
function desktopTrouble(): string | undefined {
  if (process.platform !== 'linux') return 'they run on Linux only';
  const missing = provideSystemPackages(DESKTOP_TESTS_NEED);
  return missing.length > 0 ? `they need ${missing.join(', ')}` : undefined;
}

await buildAll();
await provideModel();
const noGitea = provideGitea();
if (noGitea) console.error(`Leaving out the test against a real Gitea: ${noGitea}.`);
const trouble = desktopTrouble();
if (trouble) console.error(`Leaving out the end-to-end tests: ${trouble}.`);
else provideElectron();
runTool('vitest', 'vitest', ['run', ...(trouble ? ['--project', 'unit'] : []), ...process.argv.slice(2)]);
