import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { runProgram } from '../../base/process/run.ts';

type Action = 'save' | 'read' | 'drop';
type Command = readonly [program: string, args: readonly string[], input?: string];

const SERVICE = 'Continuum';
const VAULT =
  '$ErrorActionPreference = "Stop"; $v = [Windows.Security.Credentials.PasswordVault,Windows.Security.Credentials,ContentType=WindowsRuntime]::new();';

/** A token goes by standard input, because other users can read arguments. */
export function keyStoreCommand(platform: string, action: Action, address: string, token = ''): Command {
  // It is quoted in two small languages below.
  const account = address.replace(/[^\w:/.-]/g, '_');
  if (platform === 'darwin') {
    const item = ['-s', SERVICE, '-a', account];
    if (action === 'read') return ['security', ['find-generic-password', ...item, '-w']];
    if (action === 'drop') return ['security', ['delete-generic-password', ...item]];
    return ['security', ['-i'], `add-generic-password -U ${item.join(' ')} -X ${Buffer.from(token).toString('hex')}\n`];
  }
  if (platform === 'win32') {
    const item = `'${SERVICE}', '${account}'`;
    const script = {
      save: `$v.Add([Windows.Security.Credentials.PasswordCredential]::new(${item}, [Console]::In.ReadLine()))`,
      read: `$v.Retrieve(${item}).Password`,
      drop: `$v.Remove($v.Retrieve(${item}))`,
    }[action];
    const encoded = Buffer.from(`${VAULT} ${script}`, 'utf16le').toString('base64');
    return ['powershell', ['-NoProfile', '-NonInteractive', '-EncodedCommand', encoded], `${token}\n`];
  }
  const verb = { save: ['store', `--label=${SERVICE}: ${account}`], read: ['lookup'], drop: ['clear'] }[action];
  return ['secret-tool', [...verb, 'service', SERVICE, 'account', account], token];
}

/** The Keychain, the Credential Locker or the Secret Service. Gives what it printed, or undefined if it failed. */
export async function useKeyStore(
  core: Core,
  action: Action,
  address: string,
  token?: string,
): Promise<string | undefined> {
  const [program, args, input = ''] = keyStoreCommand(process.platform, action, address, token);
  const ran = await runProgram(program, args, { cwd: core.paths.home, env: core.env, input: [input] }).catch(
    () => undefined,
  );
  return ran?.ok ? ran.stdout.toString().trim() : undefined;
}

export async function saveToken(core: Core, address: string, token: string): Promise<void> {
  await useKeyStore(core, 'save', address, token);
  if ((await useKeyStore(core, 'read', address)) === token) return;
  const remedy = `${process.platform === 'linux' ? 'Install secret-tool and unlock the keyring' : 'Unlock it'}, or name a variable that holds the token.`;
  throw new ContinuumError(
    'unavailable',
    "The system's key store did not take the token, and it is kept nowhere else.",
    remedy,
  );
}
