import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { claudeFolder } from './catalog.ts';
import { machineOf } from './connect.ts';
import { valueAt } from './format.ts';
import { json, removeJson, setJson } from './json-edit.ts';
import { launchOf, shellQuote, type Launch } from './launcher.ts';
import { describeProblem, readSettings, saveSettings } from './settings-file.ts';

/** A resumed conversation still has its brief. Nothing runs on a prompt: there, memory is noise. */
const MATCHERS = { SessionStart: 'startup|clear|compact', PreToolUse: 'Edit|MultiEdit|Write|NotebookEdit' };
const OURS = /continuum(\.cjs)?' 'hook' \|(\| true| Write-Output; exit 0)$/;

const settingsPath = (core: Core): string => join(claudeFolder(machineOf(core)), 'settings.json');
const listAt = (values: unknown, ...path: string[]): unknown[] => [valueAt(values, path) ?? []].flat();

type Hook = Readonly<{ command: string; shell?: 'powershell' }>;

/** Exit code 2 would block the edit, and a shell can give it for a missing script, so the hook always ends with 0. */
export function hookOf({ command, args, env = {} }: Launch, platform = process.platform): Hook {
  const [words, variables] = [[command, ...args], Object.entries(env)];
  if (platform !== 'win32') {
    const set = variables.map(([name, value]) => `${name}=${value} `);
    return { command: `${set.join('')}${words.map(shellQuote).join(' ')} || true` };
  }
  // Not every Windows has Git Bash. Without the pipe PowerShell would not wait for a GUI program, which the app is.
  const quote = (word: string): string => `'${word.replace(/['‘’]/g, '$&$&')}'`;
  const set = variables.map(([name, value]) => `$env:${name}=${quote(value)}; `);
  return { command: `${set.join('')}& ${words.map(quote).join(' ')} | Write-Output; exit 0`, shell: 'powershell' };
}

/** Where our hook of an event is: its group, its place in that, and how many the group holds. */
function findHook(text: string, event: string): { group: number; hook: number; size: number } | undefined {
  for (const [group, entry] of listAt(json.parse(text), 'hooks', event).entries()) {
    const hooks = listAt(entry, 'hooks');
    const hook = hooks.findIndex((one) => OURS.test(String(valueAt(one, ['command']))));
    if (hook >= 0) return { group, hook, size: hooks.length };
  }
  return undefined;
}

function withHook(text: string, event: string, matcher: string, hook: Hook): string {
  const found = findHook(text, event);
  if (found) {
    const place = ['hooks', event, found.group, 'hooks', found.hook];
    return Object.entries(hook).reduce((rest, [key, value]) => setJson(rest, [...place, key], value), text);
  }
  const end = listAt(json.parse(text), 'hooks', event).length;
  return setJson(text, ['hooks', event, end], { matcher, hooks: [{ type: 'command', ...hook, timeout: 5 }] });
}

function withoutHook(text: string, event: string): string {
  const found = findHook(text, event);
  if (!found) return text;
  let edited = removeJson(text, ['hooks', event, found.group, ...(found.size > 1 ? ['hooks', found.hook] : [])]);
  if (listAt(json.parse(edited), 'hooks', event).length === 0) edited = removeJson(edited, ['hooks', event]);
  if (isDeepStrictEqual(json.parse(edited).hooks, {})) edited = removeJson(edited, ['hooks']);
  return withoutHook(edited, event);
}

export function describeHooks(core: Core): Output<'hooks'> {
  const file = settingsPath(core);
  try {
    const { text } = readSettings(file);
    return { file, enabled: Object.keys(MATCHERS).some((event) => findHook(text, event)) };
  } catch (error) {
    return { file, enabled: false, problem: describeProblem(file, error) };
  }
}

export function switchHooks(core: Core, enabled: boolean): Output<'hooks'> {
  const path = settingsPath(core);
  try {
    const file = readSettings(path);
    const text = Object.entries(MATCHERS).reduce(
      (rest, [event, matcher]) =>
        enabled ? withHook(rest, event, matcher, hookOf(launchOf(core.paths, ['hook']))) : withoutHook(rest, event),
      file.text,
    );
    json.parse(text);
    if (text !== file.text) saveSettings(core, file, text);
  } catch (error) {
    throw new ContinuumError('config', describeProblem(path, error), 'Correct the file, and try again.');
  }
  return describeHooks(core);
}
