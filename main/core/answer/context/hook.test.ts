import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { answerHook } from './hook.ts';

async function withGotcha() {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('Fix a deadlock in the queue\n\nWorkers hung because the lock was taken twice.', {
    'src/queue.ts': 'drain();\n',
  });
  repo.commit('Add a page', { 'src/page.ts': 'render();\n' });
  await box.index(repo);
  return { ...box, repo };
}

test("hooks are opt-in, leave the user's own alone, and never exit with an error", async () => {
  const { call, user, home, repo } = await withGotcha();
  const file = join(user, '.claude', 'settings.json');
  const original =
    '{\n  "hooks": {\n    "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "command": "lint" }] }]\n  }\n}\n';
  mkdirSync(join(user, '.claude'));
  writeFileSync(file, original);
  await call('connect', {});
  expect(readFileSync(file, 'utf8')).toBe(original);

  for (let i = 0; i < 2; i++) await call('hooks', { enabled: true });
  const { hooks } = JSON.parse(readFileSync(file, 'utf8'));
  expect(hooks).toEqual({ PreToolUse: [expect.anything(), expect.anything()], SessionStart: [expect.anything()] });
  const run = (input: string) =>
    spawnSync(hooks.SessionStart[0].hooks[0].shell ?? '/bin/sh', ['-c', hooks.SessionStart[0].hooks[0].command], {
      input,
      encoding: 'utf8',
    });
  const start = JSON.stringify({ hook_event_name: 'SessionStart', cwd: repo.dir });
  expect(JSON.parse(run(start).stdout)).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: expect.stringContaining('taken twice') },
  });
  expect(run('not JSON')).toMatchObject({ status: 0, stdout: '' });
  rmSync(join(home, 'bin'), { recursive: true });
  expect(run(start)).toMatchObject({ status: 0, stdout: '' });

  await call('disconnect', { tools: ['claude-code'] });
  expect(readFileSync(file, 'utf8')).toBe(original);
});

test("a file's gotchas are told once in a conversation, and otherwise nothing is", async () => {
  const { core, repo, user } = await withGotcha();
  const edit = (path: string, session_id = 'one') =>
    answerHook(core, {
      hook_event_name: 'PreToolUse',
      session_id,
      cwd: repo.dir,
      tool_input: { file_path: join(repo.dir, path) },
    });
  expect(await edit('src/queue.ts')).toContain('taken twice');
  expect(await edit('src/queue.ts')).toBeUndefined();
  expect(await edit('src/queue.ts', 'two')).toContain('taken twice');
  expect(await edit('src/page.ts')).toBeUndefined();
  expect(await answerHook(core, { hook_event_name: 'SessionStart', cwd: user })).toBeUndefined();
  expect(
    await answerHook(core, { hook_event_name: 'UserPromptSubmit', cwd: repo.dir, prompt: 'queue' }),
  ).toBeUndefined();
});
