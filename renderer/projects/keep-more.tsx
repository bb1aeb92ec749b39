import type { ReactNode } from 'react';
import { WHAT_IS_KEPT } from '../../shared/settings-sources.ts';
import { configure } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { Button } from '../ui/button.tsx';

/** Asks someone who opted in when only quotes were kept. Outside the settings it asks until it has an answer. */
export function KeepMore({ always = false }: Readonly<{ always?: boolean }>): ReactNode {
  const { tools = [], quotesOnly = [], ask } = useQuery('settings', {}, { follows: 'user' }).data?.conversations ?? {};
  if (!tools.some((tool) => quotesOnly.includes(tool)) || !(ask || always)) return null;
  const keepAll = (): Promise<unknown> =>
    configure({ 'conversations.quotesOnly': quotesOnly.filter((tool) => !tools.includes(tool)) });
  return (
    <div className="notice inline">
      <span className="grow">So far only quotes from your conversations are kept. If you agree: {WHAT_IS_KEPT}</span>
      <Button run={keepAll}>Keep conversations</Button>
      {ask && <Button run={() => configure({ 'conversations.ask': false })}>Only quotes</Button>}
    </div>
  );
}
