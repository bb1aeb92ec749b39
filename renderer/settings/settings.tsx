import {
  Code,
  BookText,
  Bot,
  DatabaseBackup,
  Globe,
  MessagesSquare,
  Plug,
  RefreshCw,
  Send,
  Settings2,
  UserRound,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { Settings } from '../../shared/settings.ts';
import { useQuery } from '../data/query.ts';
import { useRoute } from '../data/route.ts';
import { Page } from '../ui/page.tsx';
import { Loaded } from '../ui/state.tsx';
import { Backends } from './backends.tsx';
import { Checkpoints } from './checkpoints.tsx';
import { General, Identities } from './general.tsx';
import { Packets } from './packets.tsx';
import { Conversations } from './conversations.tsx';
import { Documents } from './sources.tsx';
import { Sync } from './sync.tsx';
import { Tokens } from './tokens.tsx';
import { Editors } from './editors.tsx';
import { Tools } from './tools.tsx';

interface SettingsPage {
  readonly path: string;
  readonly name: string;
  readonly icon: LucideIcon;
  readonly Content: ComponentType<{ settings: Settings }>;
}

const GENERAL: SettingsPage = { path: 'general', name: 'General', icon: Settings2, Content: General };

export const SETTINGS_PAGES: readonly SettingsPage[] = [
  GENERAL,
  { path: 'identities', name: 'Identities', icon: UserRound, Content: Identities },
  { path: 'tools', name: 'AI tools', icon: Plug, Content: Tools },
  { path: 'editors', name: 'Editors', icon: Code, Content: Editors },
  { path: 'packets', name: 'Packets served', icon: Send, Content: Packets },
  { path: 'tokens', name: 'HTTP and tokens', icon: Globe, Content: Tokens },
  { path: 'model', name: 'Language model', icon: Bot, Content: Backends },
  { path: 'documents', name: 'Documents', icon: BookText, Content: Documents },
  { path: 'conversations', name: 'Conversations', icon: MessagesSquare, Content: Conversations },
  { path: 'sync', name: 'Sync and teams', icon: RefreshCw, Content: Sync },
  { path: 'checkpoints', name: 'Checkpoints', icon: DatabaseBackup, Content: Checkpoints },
];

export function SettingsScreen(): ReactNode {
  const { id } = useRoute();
  const { name, Content } = SETTINGS_PAGES.find(({ path }) => path === id) ?? GENERAL;
  return (
    <Page title={name} width="narrow">
      <Loaded query={useQuery('settings', {})}>{(settings) => <Content settings={settings} />}</Loaded>
    </Page>
  );
}
