import { globalShortcut, nativeTheme } from 'electron';
import type { DesktopState } from '../../shared/bridge.ts';
import { ContinuumError, describeError } from '../../shared/errors.ts';
import { settingsSchema, type Settings } from '../../shared/settings.ts';
import type { Engine } from './engine.ts';
import { setStartAtLogin } from './login.ts';
import type { Platform } from './platform.ts';

export interface Preferences {
  /** Reads the settings and brings the system in line with them. Undefined when they cannot be read. */
  refresh(): Promise<Settings | undefined>;
  /** Saves a shortcut only if the system grants it. */
  setShortcut(shortcut: string): Promise<void>;
  /** Lets go of the shortcut while the user presses a new one, which may be the same. */
  suspendShortcut(suspended: boolean): void;
  problems(): Pick<DesktopState, 'shortcutProblem' | 'loginProblem'>;
}

/** X11 repeats a shortcut that is held down, faster than anyone presses it twice. */
const KEY_REPEAT_MS = 100;

/** The settings that the system has to be told about: the shortcut, the theme and starting at login. */
export function createPreferences(engine: Engine, platform: Platform, onShortcut: () => void): Preferences {
  let shortcut: string | undefined;
  let startAtLogin: boolean | undefined;
  let shortcutProblem: string | undefined;
  let loginProblem: string | undefined;

  let pressedAt = -Infinity;
  const onPress = (): void => {
    if (performance.now() - pressedAt > KEY_REPEAT_MS) onShortcut();
    pressedAt = performance.now();
  };
  const register = (keys: string): string | undefined => {
    globalShortcut.unregisterAll();
    try {
      return globalShortcut.register(keys, onPress) ? undefined : platform.shortcutRefusal;
    } catch {
      return `"${keys}" is not a shortcut.`;
    }
  };
  const use = (keys: string): void => {
    [shortcut, shortcutProblem] = [keys, register(keys)];
  };
  const applyLogin = (enabled: boolean): void => {
    [startAtLogin, loginProblem] = [enabled, undefined];
    try {
      setStartAtLogin(platform, enabled);
    } catch (error) {
      loginProblem = describeError(error);
    }
  };

  return {
    problems: () => ({ shortcutProblem, loginProblem }),
    async refresh() {
      const settings = await engine.call('settings', {}).catch(() => undefined);
      // With unreadable settings the default shortcut still opens the popover, which says what is wrong.
      const keys = settings?.shortcut ?? shortcut ?? settingsSchema.parse({}).shortcut;
      if (keys !== shortcut) use(keys);
      if (!settings) return undefined;
      if (nativeTheme.themeSource !== settings.theme) nativeTheme.themeSource = settings.theme;
      if (settings.startAtLogin !== startAtLogin) applyLogin(settings.startAtLogin);
      return settings;
    },
    async setShortcut(keys) {
      const problem = register(keys);
      if (shortcut) use(shortcut);
      if (problem) throw new ContinuumError('conflict', problem, 'The shortcut was not changed.');
      await engine.call('configure', { changes: { shortcut: keys } });
      use(keys);
    },
    suspendShortcut(suspended) {
      if (suspended) globalShortcut.unregisterAll();
      else if (shortcut) use(shortcut);
    },
  };
}
