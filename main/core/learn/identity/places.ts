import { posix, win32 } from 'node:path';

export interface Place {
  readonly folder: string;
  /** How many folders deep to look. */
  readonly depth: number;
}

const HOME_DEPTH = 4;
const CODE_DEPTH = 6;

/** Names are compared in lower case, so `Projects` and `projects` are both found. */
export const CODE_FOLDERS = new Set(
  'code src source sources dev develop developer development projects project repos repo repositories git github gitlab work workspace workspaces sites ghq oss ideaprojects pycharmprojects androidstudioprojects eclipse-workspace'.split(
    ' ',
  ),
);

/** Other people's code and build output. Nothing in them is entered, wherever they are. */
export const SKIPPED = new Set(
  'node_modules bower_components vendor third_party venv site-packages __pycache__ target pods deriveddata'.split(' '),
);

/** Folders of the home folder that are huge and hold no one's work. On macOS, entering some asks for a permission. */
export function skippedAtHome(platform: NodeJS.Platform): Set<string> {
  const own: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ['library', 'applications', 'movies', 'public'],
    win32: ['appdata', 'application data', 'local settings', 'scoop', 'searches'],
    linux: ['snap', 'flatpak'],
  };
  return new Set([
    'downloads',
    'music',
    'pictures',
    'videos',
    'go',
    'miniconda3',
    'anaconda3',
    'miniforge3',
    ...(own[platform] ?? []),
  ]);
}

/** Where to look, likeliest first, given the names in the home folder. */
export function usualPlaces(user: string, names: readonly string[], platform: NodeJS.Platform): Place[] {
  const { join } = platform === 'win32' ? win32 : posix;
  const code = names.filter((name) => CODE_FOLDERS.has(name.toLowerCase())).map((name) => join(user, name));
  return [
    ...[...code, join(user, 'go', 'src'), join(user, 'Documents', 'GitHub')].map((folder) => ({
      folder,
      depth: CODE_DEPTH,
    })),
    { folder: user, depth: HOME_DEPTH },
  ];
}

export function chosenPlace(folder: string): Place {
  return { folder, depth: CODE_DEPTH + 2 };
}
