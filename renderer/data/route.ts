import { create } from 'zustand';
import { keep, recall } from './kept.ts';

export type Params = Readonly<Record<string, string | undefined>>;

/** `#/memory/m_4k2x?from=2024`. All that Back should restore is in the address. */
export interface Route {
  readonly screen: string;
  readonly id: string | undefined;
  readonly params: Params;
}

function readRoute(): Route {
  const [path = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  const [screen = '', id] = path.split('/');
  return { screen, id, params: Object.fromEntries(new URLSearchParams(query)) };
}

export const useRoute = create<Route>(readRoute);
addEventListener('hashchange', () => useRoute.setState(readRoute()));

/** The address without its filters. */
export const thisScreen = (): string => location.hash.replace(/\?.*/, '');

export function href(path: string, params: Params = {}): string {
  const query = new URLSearchParams(Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]));
  return `#/${path}${query.size > 0 ? `?${query}` : ''}`;
}

export function navigate(path: string, params?: Params, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', href(path, params));
  useRoute.setState(readRoute());
}

/** Changes a filter of this screen, which is not a step for Back. */
export function setParams(changes: Params): void {
  const { screen, id, params } = useRoute.getState();
  navigate(id ? `${screen}/${id}` : screen, { ...params, ...changes }, { replace: true });
}

/** The parameters that open something over a screen, as against its filters. */
const SHEETS = { entry: undefined, commits: undefined, title: undefined, card: undefined };

function notePlace({ screen, id, params }: Route): void {
  const filters = { ...params, ...SHEETS };
  keep(`filters ${screen}`, filters);
  if (!['', 'settings', 'setup'].includes(screen)) keep('last screen', href(id ? `${screen}/${id}` : screen, filters));
}
notePlace(useRoute.getState());
useRoute.subscribe(notePlace);

/** The address of a screen as the user left it. */
export const placeOf = (path: string): string => href(path, recall(`filters ${path}`));

/** Where leaving the settings leads. */
export const lastScreen = (): string => recall('last screen') ?? href('dna');
