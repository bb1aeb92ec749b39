import { useSearchOpen } from '../frame/keys.ts';

export const openSearch = (): void => useSearchOpen.setState(true, true);
