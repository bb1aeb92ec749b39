import { buildAll } from '../lib/bundle.ts';
import { runTool } from '../lib/shell.ts';

await buildAll();
runTool('vitest', 'vitest', ['run', '--config', 'editors/tests/vitest.config.ts', ...process.argv.slice(2)]);
