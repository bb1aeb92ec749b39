import { logFailure } from '../../../system/log.ts';
import { existsSync, statSync } from 'node:fs';
import type { Output } from '../../../../shared/contract/index.ts';
import type { Finding, Tool } from '../../../../shared/contract/integrations.ts';
import { toFailure } from '../../../../shared/errors.ts';
import { plural } from '../../../../shared/format.ts';
import { status } from '../../answer/status/status.ts';
import type { Core } from '../../base/core/core.ts';
import { runGit } from '../../base/git/run.ts';
import { serverUrl } from '../auth/sign-in.ts';
import { TOOLS, type ToolSpec } from './catalog.ts';
import { describeTool, readEntry } from './connect.ts';
import { ENTRY_NAME, isEarlierEntry, launchIn } from './entry.ts';
import { valueAt } from './format.ts';
import { describeHooks } from './hook-settings.ts';
import { probe } from './probe.ts';

const ok = (name: string, detail: string): Finding => ({ name, level: 'ok', detail });
const warning = (name: string, detail: string, remedy?: string): Finding => ({
  name,
  level: 'warning',
  detail,
  remedy,
});
const failed = (name: string, detail: string, remedy?: string): Finding => ({ name, level: 'failed', detail, remedy });

/** A check that throws has found something. */
async function attempt(name: string, check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    logFailure('doctor', error);
    const { message, remedy } = toFailure(error);
    return [failed(name, message, remedy)];
  }
}

function checkData({ paths, store }: Core): Finding[] {
  const verdict = store.db.pragma('quick_check(1)', { simple: true });
  if (verdict !== 'ok') return [failed('Data', `${paths.database} is damaged.`, 'Run "continuum restore".')];
  const isOpen = process.platform !== 'win32' && (statSync(paths.home).mode & 0o077) !== 0;
  if (isOpen) return [warning('Data', `Other users can read ${paths.home}.`, 'Run "chmod 700" on it.')];
  return [ok('Data', paths.home)];
}

async function checkProjects(core: Core): Promise<Finding[]> {
  const { projects, models } = await status(core);
  const tracked = projects.filter(({ path }) => path !== null);
  return [
    ...(tracked.length === 0 ? [warning('Projects', 'None is tracked.', 'Run "continuum init".')] : []),
    ...tracked.map(({ name, health, remedy, pending, memories }) => {
      if (health !== 'ok') return failed(name, health, remedy);
      if (pending > 0) return warning(name, `${plural(pending, 'commit')} not read yet.`, 'Run "continuum index".');
      return ok(name, plural(memories, 'memory'));
    }),
    models.embedding ? ok('Search', models.embedding) : warning('Search', `By keyword only. ${models.reason ?? ''}`),
  ];
}

async function checkEntry(core: Core, spec: ToolSpec, { name, id, file, state }: Tool): Promise<Finding> {
  const reconnect = `Run "continuum connect ${id}".`;
  const entry = readEntry(spec, file);
  const launch = launchIn(entry);
  // Never started: it would download and run an unrelated package of the same name.
  if (!launch || isEarlierEntry(ENTRY_NAME, entry))
    return failed(name, `${file} has an entry of the earlier tool.`, reconnect);
  if (valueAt(entry, ['disabled']) === true || valueAt(entry, ['enabled']) === false) {
    return warning(name, `The entry in ${file} is switched off.`, `Switch it on in ${name}.`);
  }
  try {
    const detail = `Answered get_context in ${(await probe(core, launch)).milliseconds} ms`;
    return state === 'connected'
      ? ok(name, detail)
      : warning(name, `${detail}, but its entry is out of date.`, reconnect);
  } catch (error) {
    const { code, message } = toFailure(error);
    const cause = existsSync(launch.command) ? 'may not be run' : 'does not exist';
    const detail = code === 'not-found' ? `${launch.command} ${cause}` : message.replace(/\.$/, '');
    return failed(name, `The entry in ${file} does not work: ${detail}.`, reconnect);
  }
}

async function checkTools(core: Core): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const spec of TOOLS) {
    const tool = describeTool(core, spec);
    const connect = `"continuum connect ${tool.id}"`;
    if (tool.problem) findings.push(failed(tool.name, tool.problem, `Correct the file, then run ${connect}.`));
    else if (tool.state !== 'disconnected') findings.push(await checkEntry(core, spec, tool));
    else if (tool.installed) findings.push(warning(tool.name, 'Installed, but not connected.', `Run ${connect}.`));
  }
  return findings.length > 0 ? findings : [warning('AI tools', 'None was found.', 'Run "continuum connect TOOL".')];
}

function checkServer(core: Core): Finding[] {
  const url = serverUrl(core);
  const remedy = 'Open the app or run "continuum start", so that new commits are read as they come.';
  return [url ? ok('HTTP', url) : warning('HTTP', 'Not being served.', remedy)];
}

export async function doctor(core: Core): Promise<Output<'doctor'>> {
  const git = { dir: core.paths.home, env: core.env };
  const hooks = describeHooks(core);
  const checks = [
    ok('Runtime', `Node ${process.versions.node}`),
    ...(await attempt('git', async () => [ok('git', (await runGit(git, ['--version'])).trim())])),
    ...(await attempt('Data', () => checkData(core))),
    ...(await attempt('Settings', () => checkProjects(core))),
    ...checkServer(core),
    ...(await checkTools(core)),
    ...(hooks.enabled ? [ok('Hooks', hooks.file)] : []),
  ];
  return { ok: checks.every(({ level }) => level !== 'failed'), checks };
}
