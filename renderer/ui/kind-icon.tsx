import {
  Award,
  Ban,
  CircleHelp,
  Compass,
  GitCommitHorizontal,
  Handshake,
  Heart,
  Info,
  Lock,
  Repeat,
  Signpost,
  Sparkles,
  TriangleAlert,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Kind } from '../../shared/memory.ts';

const ICONS: Readonly<Record<Kind, LucideIcon>> = {
  decision: Signpost,
  pattern: Repeat,
  gotcha: TriangleAlert,
  constraint: Lock,
  rejected: Ban,
  change: GitCommitHorizontal,
  fact: Info,
  preference: Heart,
  commitment: Handshake,
  question: CircleHelp,
  skill: Award,
  moment: Sparkles,
  relationship: Users,
  principle: Compass,
};

export function KindIcon({ kind }: { readonly kind: Kind }): ReactNode {
  const Icon = ICONS[kind];
  return <Icon className={`kind-icon kind-${kind}`} size={15} role="img" aria-label={kind} />;
}
