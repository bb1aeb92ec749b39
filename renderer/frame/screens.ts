import { ChartColumn, Dna, FolderGit2, History, Inbox, Waypoints, type LucideIcon } from 'lucide-react';

export interface Destination {
  readonly path: string;
  readonly name: string;
  readonly icon: LucideIcon;
}

/** In the order of the sidebar, which is also that of their number keys. */
export const SCREENS: readonly Destination[] = [
  { path: 'dna', name: 'Developer DNA', icon: Dna },
  { path: 'stats', name: 'Career stats', icon: ChartColumn },
  { path: 'timeline', name: 'Timeline', icon: History },
  { path: 'graph', name: 'Graph', icon: Waypoints },
  { path: 'review', name: 'Review', icon: Inbox },
  { path: 'projects', name: 'Projects', icon: FolderGit2 },
];
