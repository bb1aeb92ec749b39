import { ContinuumError } from '../../../../shared/errors.ts';
import { TOKEN, type ForgeSetting } from '../../../../shared/settings-sources.ts';
import { expandHome } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import { runProgram } from '../../base/process/run.ts';
import { addressOf } from './address.ts';
import type { Credential } from './http.ts';
import { useKeyStore } from './key-store.ts';

/** The forges' programs hand these out for any host that they are asked about. */
const UNBOUND = /^(?:(?:GH|GITHUB)_ENTERPRISE_TOKEN|GITLAB_(?:ACCESS_)?TOKEN|OAUTH_TOKEN|SSH_ASKPASS|GIT_DIR)$/;
const QUIET = { GH_PROMPT_DISABLED: '1', GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GCM_INTERACTIVE: 'never' };

/** It runs outside every repository, whose own settings could name a program. */
async function askProgram(core: Core, program: string, args: readonly string[], input = ''): Promise<string> {
  const env = { ...Object.fromEntries(Object.entries(core.env).filter(([name]) => !UNBOUND.test(name))), ...QUIET };
  const options = { cwd: core.paths.home, env, input: [input], signal: AbortSignal.timeout(20_000) };
  const ran = await runProgram(expandHome(program, core.paths.user), args, options).catch(() => undefined);
  return ran?.ok ? ran.stdout.toString().trim() : '';
}

const bearer = (token: string | undefined, from: string): Credential | undefined =>
  token && TOKEN.test(token) ? { header: `Bearer ${token}`, from } : undefined;

async function fromProgram(core: Core, { kind, url }: ForgeSetting): Promise<Credential | undefined> {
  const { host, hostname, protocol } = new URL(url);
  // These tokens were given for encrypted connections.
  if (protocol !== 'https:' && !['localhost', '127.0.0.1', '[::1]'].includes(hostname)) return undefined;
  const { forge, sync } = core.config.read();
  if (kind === 'github')
    return bearer(await askProgram(core, sync.ghBin ?? 'gh', ['auth', 'token', '--hostname', host]), 'gh');
  if (kind !== 'gitlab') return undefined;
  return bearer(await askProgram(core, forge.glabBin ?? 'glab', ['config', 'get', 'token', '--host', host]), 'glab');
}

async function fromGit(core: Core, setting: ForgeSetting): Promise<Credential | undefined> {
  const args = ['-c', 'credential.interactive=false', 'credential', 'fill'];
  const said = await askProgram(core, 'git', args, `url=${addressOf(setting)}.git\n\n`);
  const [name, password] = ['username', 'password'].map((key) => new RegExp(`^${key}=(.+)$`, 'm').exec(said)?.[1]);
  const from = "git's credential helper";
  // Gitea also takes an account's password, but only in this form.
  if (setting.kind !== 'gitea' || !password) return bearer(password, from);
  return { header: `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}`, from };
}

/** A source that the user chose must have the token. Otherwise the usual ones are asked, and there may be none. */
export async function findCredential(core: Core, setting: ForgeSetting): Promise<Credential | undefined> {
  const { tokenEnv, keyStore } = setting;
  if (!tokenEnv && !keyStore) return (await fromProgram(core, setting)) ?? fromGit(core, setting);
  const from = tokenEnv ? `the variable ${tokenEnv}` : "the system's key store";
  const token = tokenEnv ? core.env[tokenEnv]?.trim() : await useKeyStore(core, 'read', addressOf(setting));
  const credential = bearer(token, from);
  if (credential) return credential;
  const remedy = tokenEnv ? 'Set it where Continuum starts.' : 'Unlock it, or enter the token again.';
  throw new ContinuumError('config', `There is no token in ${from}.`, remedy);
}
