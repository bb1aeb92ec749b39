import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Environment } from '../../../system/paths.ts';
import { isRecord, valueAt, type Values } from './format.ts';
import type { Launch } from './launcher.ts';

/** The computer whose AI tools are meant. */
export interface Machine {
  readonly user: string;
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
}

interface Folders extends Machine {
  /** Where desktop apps keep their settings. */
  readonly app: string;
  /** `~/.config`, which some tools use on every system. */
  readonly config: string;
}

/** A settings file, and the folder whose presence shows that its tool is installed. */
type Place = readonly [file: string, sign: string];

export interface ToolSpec {
  readonly id: string;
  readonly name: string;
  readonly aliases?: readonly string[];
  /** Where its settings may be, the preferred place first. */
  readonly places: (folders: Folders) => readonly (Place | false | '' | undefined)[];
  /** Files that it reads no servers from, where the earlier tool may have left an entry. */
  readonly former?: (folders: Folders) => readonly string[];
  /** The key of its table of servers; `mcpServers` unless given. */
  readonly key?: (settings: Values) => readonly string[];
  /** Its entry; `{command, args, env}` unless given. */
  readonly entry?: (launch: Launch, settings: Values) => Values;
  /** Fields of the entry that the user may change afterwards. */
  readonly defaults?: Values;
}

const inside = (folder: string, ...file: string[]): Place => [join(folder, ...file), folder];
const extension = ({ app }: Folders, id: string, file: string): Place[] =>
  ['Code', 'Code - Insiders', 'VSCodium', 'Cursor'].map((editor) =>
    inside(join(app, editor, 'User', 'globalStorage', id), 'settings', file),
  );

/** The default Windows installer gives Claude Desktop a private copy of AppData. */
function claudePackages({ env, platform }: Folders): string[] {
  const packages = join(env.LOCALAPPDATA ?? '', 'Packages');
  if (platform !== 'win32' || !existsSync(packages)) return [];
  const names = readdirSync(packages).filter((name) => name.startsWith('Claude_'));
  return names.map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude'));
}

export function claudeFolder({ env, user }: Machine): string {
  return env.CLAUDE_CONFIG_DIR || join(user, '.claude');
}

function isOpenCode2(settings: Values): boolean {
  const servers = valueAt(settings, ['mcp', 'servers']);
  return isRecord(servers) && typeof servers.type !== 'string';
}

export const TOOLS: readonly ToolSpec[] = [
  {
    id: 'claude-code',
    name: 'Claude Code',
    aliases: ['claude'],
    places: (f) => [[join(f.env.CLAUDE_CONFIG_DIR || f.user, '.claude.json'), claudeFolder(f)]],
    former: (f) => [join(claudeFolder(f), 'settings.json')],
  },
  {
    id: 'claude-desktop',
    name: 'Claude Desktop',
    places: (f) =>
      [...claudePackages(f), join(f.app, 'Claude')].map((folder) => inside(folder, 'claude_desktop_config.json')),
  },
  { id: 'cursor', name: 'Cursor', places: ({ user }) => [inside(join(user, '.cursor'), 'mcp.json')] },
  {
    id: 'cline',
    name: 'Cline',
    places(f) {
      const { CLINE_MCP_SETTINGS_PATH: file, CLINE_DATA_DIR: data, CLINE_DIR: root } = f.env;
      const name = 'cline_mcp_settings.json';
      if (file) return [[file, file]];
      if (data) return [inside(data, 'settings', name)];
      const current = inside(root || join(f.user, '.cline'), 'data', 'settings', name);
      return root ? [current] : [current, ...extension(f, 'saoudrizwan.claude-dev', name)];
    },
    // Without a timeout of its own, a server gets three seconds to start.
    defaults: { timeout: 60 },
  },
  {
    id: 'roo-code',
    name: 'Roo Code',
    aliases: ['roo', 'zoo-code'],
    places: (f) =>
      ['rooveterinaryinc.roo-cline', 'zoocodeorganization.zoo-code'].flatMap((id) =>
        extension(f, id, 'mcp_settings.json'),
      ),
  },
  {
    id: 'continue',
    name: 'Continue',
    places: ({ env, user }) => [
      inside(env.CONTINUE_GLOBAL_DIR || join(user, '.continue'), 'mcpServers', 'continuum.json'),
    ],
    former: ({ env, user }) => [join(env.CONTINUE_GLOBAL_DIR || join(user, '.continue'), 'config.json')],
  },
  {
    id: 'windsurf',
    name: 'Windsurf',
    aliases: ['devin', 'devin-desktop'],
    places: ({ user, app, config, platform }) =>
      [join(platform === 'win32' ? app : config, 'devin'), join(user, '.codeium', 'windsurf')].map((folder) =>
        inside(folder, 'mcp_config.json'),
      ),
  },
  {
    id: 'zed',
    name: 'Zed',
    places({ user, app, env, platform }) {
      if (platform === 'win32') return [inside(join(app, 'Zed'), 'settings.json')];
      const config = platform === 'darwin' ? join(user, '.config') : env.FLATPAK_XDG_CONFIG_HOME || app;
      return [inside(join(config, 'zed'), 'settings.json')];
    },
    key: () => ['context_servers'],
  },
  {
    id: 'vscode',
    name: 'VS Code',
    aliases: ['code', 'copilot'],
    places: ({ app }) => ['Code', 'Code - Insiders'].map((editor) => inside(join(app, editor), 'User', 'mcp.json')),
    key: () => ['servers'],
    entry: (launch) => ({ type: 'stdio', ...launch }),
  },
  {
    id: 'codex',
    name: 'Codex',
    aliases: ['codex-cli'],
    places: ({ env, user }) => [inside(env.CODEX_HOME || join(user, '.codex'), 'config.toml')],
    key: () => ['mcp_servers'],
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    places: ({ env, user }) => [inside(join(env.GEMINI_CLI_HOME || user, '.gemini'), 'settings.json')],
  },
  {
    id: 'antigravity',
    name: 'Antigravity',
    aliases: ['agy'],
    places: ({ user }) =>
      ['config', 'antigravity'].map((folder) => inside(join(user, '.gemini', folder), 'mcp_config.json')),
  },
  {
    id: 'opencode',
    name: 'OpenCode',
    places({ env, config }) {
      if (env.OPENCODE_CONFIG) return [[env.OPENCODE_CONFIG, env.OPENCODE_CONFIG]];
      const folder = env.OPENCODE_CONFIG_DIR || join(config, 'opencode');
      return [inside(folder, 'opencode.json'), inside(folder, 'opencode.jsonc')];
    },
    key: (settings) => (isOpenCode2(settings) ? ['mcp', 'servers'] : ['mcp']),
    entry: ({ command, args, env }, settings) => ({
      type: 'local',
      command: [command, ...args],
      ...(env && { environment: env }),
      ...(!isOpenCode2(settings) && { enabled: true }),
    }),
  },
];

export function requireTool(name: string): ToolSpec {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const spec = TOOLS.find((tool) => [tool.id, tool.name, ...(tool.aliases ?? [])].map(bare).includes(bare(name)));
  if (spec) return spec;
  const remedy = `Choose from ${TOOLS.map(({ id }) => id).join(', ')}.`;
  throw new ContinuumError('not-found', `There is no AI tool called "${name}".`, remedy);
}

export interface Location {
  readonly file: string;
  readonly installed: boolean;
  /** The tool's other files that exist, where an entry may have been left. */
  readonly others: readonly string[];
}

export function locate(spec: ToolSpec, machine: Machine): Location {
  const { user, env, platform } = machine;
  const config = (platform === 'linux' && env.XDG_CONFIG_HOME) || join(user, '.config');
  const apps: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(user, 'Library', 'Application Support'),
    win32: env.APPDATA || join(user, 'AppData', 'Roaming'),
  };
  const folders = { ...machine, config, app: apps[platform] ?? config };
  const places = spec.places(folders).filter((place) => typeof place === 'object');
  const found = places.find(([file]) => existsSync(file)) ?? places.find(([, sign]) => existsSync(sign));
  const [file] = found ?? (places[0] as Place);
  const all = [...places.map(([other]) => other), ...(spec.former?.(folders) ?? [])];
  return { file, installed: found !== undefined, others: all.filter((other) => other !== file && existsSync(other)) };
}
