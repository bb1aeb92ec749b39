import { runTool } from '../lib/shell.ts';

runTool('prettier', 'prettier', ['--check', '--log-level', 'warn', '.']);
runTool('eslint', 'eslint', ['--max-warnings', '0', '.']);
runTool('typescript', 'tsc', []);
runTool('dependency-cruiser', 'depcruise', ['main', 'renderer', 'shared', 'editors']);
