import { runTool } from '../lib/shell.ts';

runTool('prettier', 'prettier', ['--write', '--log-level', 'warn', '.']);
