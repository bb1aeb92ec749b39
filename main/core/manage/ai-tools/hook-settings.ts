import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { claudeFolder } from './catalog.ts';
import { machineOf } from './connect.ts';
import { valueAt } from './format.ts';
import { json, removeJson, setJson } from './json-edit.ts';
import { launchOf, shellQuote } from './launcher.ts';
import { describeProblem, readSettings, saveSettings } from './settings-file.ts';

/** A resumed conversation still has its brief. Nothing runs on a prompt: there, memory is noise. */
const MATCHERS = { SessionStart: 'startup|clear|compact', PreToolUse: 'Edit|MultiEdit|Write|NotebookEdit' };
const OURS = /continuum(\.cjs)?' 'hook' \|\| true$/;

const settingsPath = (core: Core): string => join(claudeFolder(machineOf(core)), 'settings.json');
const listAt = (values: unknown, ...path: string[]): unknown[] => [valueAt(values, path) ?? []].flat();

/** Exit code 2 would block the edit, and a shell can give it for a missing script, hence `|| true`. */
function hookCommand(core: Core): string {
  const { command, args, env = {} } = launchOf(core.paths, ['hook']);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value} `);
  return `${variables.join('')}${[command, ...args].map(shellQuote).join(' ')} || true`;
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

function withHook(text: string, event: string, matcher: string, command: string): string {
  const found = findHook(text, event);
  if (found) return setJson(text, ['hooks', event, found.group, 'hooks', found.hook, 'command'], command);
  const end = listAt(json.parse(text), 'hooks', event).length;
  return setJson(text, ['hooks', event, end], { matcher, hooks: [{ type: 'command', command, timeout: 5 }] });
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
        enabled ? withHook(rest, event, matcher, hookCommand(core)) : withoutHook(rest, event),
      file.text,
    );
    json.parse(text);
    if (text !== file.text) saveSettings(core, file, text);
  } catch (error) {
    throw new ContinuumError('config', describeProblem(path, error), 'Correct the file, and try again.');
  }
  return describeHooks(core);
}
