import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { removeScratch } from '../scripts/lib/shell.ts';

// No test may see the real home folder, or the settings of the AI tools on this computer.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ct-')));
const FOREIGN =
  /^(CLAUDE|ANTHROPIC|CODEX|OPENAI|GEMINI|CLINE|CONTINUE|OPENCODE|COPILOT|OLLAMA|XDG_|GH_|GITHUB_TOKEN|GIT_(?!SSL)|CONTINUUM_HOME)/;
for (const name of Object.keys(process.env)) if (FOREIGN.test(name)) delete process.env[name];
Object.assign(process.env, {
  HOME: scratch,
  USERPROFILE: scratch,
  // Looking for language-model servers must reach nothing but a test's own mock.
  CONTINUUM_MODEL_SERVERS: 'none',
  GIT_CONFIG_NOSYSTEM: '1',
  CONTINUUM_TEST_SCRATCH: scratch,
});

afterAll(() => removeScratch(scratch), 60_000);
