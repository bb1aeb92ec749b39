import { create } from 'zustand';

export const useSearchOpen = create<boolean>(() => false);
export const openSearch = (): void => useSearchOpen.setState(true, true);
export const closeSearch = (): void => useSearchOpen.setState(false, true);
