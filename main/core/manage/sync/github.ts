import { ContinuumError, toFailure } from '../../../../shared/errors.ts';
import { expandHome } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import { runProgram, type Ran } from '../../base/process/run.ts';

const NAME = 'continuum-memories';
const OTHERWISE = 'or give any git remote: "continuum sync init REMOTE".';

/** Finds or makes the user's private repository on GitHub, and returns it as `owner/name` or an SSH address. */
export async function privateRepository(core: Core): Promise<string> {
  const program = expandHome(core.config.read().sync.ghBin ?? 'gh', core.paths.user);
  const env = { ...core.env, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1' };
  const gh = (...args: string[]): Promise<Ran> =>
    runProgram(program, args, { cwd: core.paths.home, env }).catch((error: unknown) => {
      throw new ContinuumError('unavailable', toFailure(error).message, `Install the GitHub CLI, ${OTHERWISE}`);
    });
  const answer = ({ ok, stdout, stderr }: Ran): string => {
    if (ok) return stdout.toString().trim();
    const cause = `gh failed: ${stderr.trim().split('\n')[0]}`;
    throw new ContinuumError('unavailable', cause, `Sign in with "gh auth login", ${OTHERWISE}`);
  };
  const repo = `${answer(await gh('api', 'user', '--jq', '.login'))}/${NAME}`;
  const existing = await gh('repo', 'view', repo, '--json', 'isPrivate', '--jq', '.isPrivate');
  if (!existing.ok) answer(await gh('repo', 'create', repo, '--private'));
  else if (answer(existing) !== 'true') {
    throw new ContinuumError('conflict', `${repo} on GitHub is public.`, `Make it private, ${OTHERWISE}`);
  }
  const protocol = (await gh('config', 'get', 'git_protocol', '--host', 'github.com')).stdout.toString().trim();
  return protocol === 'ssh' ? `git@github.com:${repo}.git` : repo;
}
