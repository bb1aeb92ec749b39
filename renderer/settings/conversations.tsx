import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ConversationInfo } from '../../shared/contract/sources.ts';
import { day, plural } from '../../shared/format.ts';
import { WHAT_IS_KEPT } from '../../shared/settings-sources.ts';
import type { Settings } from '../../shared/settings.ts';
import { call } from '../api.ts';
import { configure, showToast } from '../data/act.ts';
import { clearCache, useQuery } from '../data/query.ts';
import { shortPath } from '../data/words.ts';
import { KeepMore } from '../projects/keep-more.tsx';
import { Button } from '../ui/button.tsx';
import { FormButton } from '../ui/dialog.tsx';
import { WhatGoes } from '../ui/erasure.tsx';
import { Switch } from '../ui/fields.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';
import { NumberSetting } from './number-setting.tsx';

type Props = Readonly<{ settings: Settings }>;

function Preview({ id }: Readonly<{ id: string }>): ReactNode {
  const query = useQuery('forgetConversationPreview', { id }, { follows: 'none' });
  return <Loaded query={query}>{(erasure) => <WhatGoes erasure={erasure} />}</Loaded>;
}

async function forget(id: string): Promise<void> {
  await call('forgetConversation', { id });
  clearCache();
  showToast('Forgot the conversation');
}

function KeptList({ conversations }: Readonly<{ conversations: readonly ConversationInfo[] }>): ReactNode {
  const [shown, more] = useFold(conversations, 30, 'conversations');
  return (
    <>
      <div className="card">
        {conversations.length === 0 && <Nothing>No conversation is kept yet.</Nothing>}
        {shown.map(({ id, project, date, opening, passages, commits }) => (
          <Row
            key={`${project}/${id}`}
            title={opening}
            note={[project, day(date), plural(passages, 'passage'), plural(commits.length, 'commit')].join(' · ')}
          >
            <FormButton
              button={{ icon: Trash2, look: 'quiet', label: `Forget "${opening}"` }}
              title="Forget this conversation?"
              submit="Forget"
              danger
              onSubmit={() => forget(id)}
            >
              <Preview id={id} />
              <p>It is not read again. The AI tool keeps its own transcript.</p>
            </FormButton>
          </Row>
        ))}
      </div>
      {more}
    </>
  );
}

async function reflect(): Promise<void> {
  const { conversations, passages, memories, notes } = await call('reflect', {});
  const read = `Read ${plural(conversations, 'conversation')} and kept ${plural(passages, 'passage')} and ${plural(memories.length, 'memory')}.`;
  showToast([...notes, read].join(' '), notes.length > 0);
}

export function Conversations({ settings: { conversations } }: Props): ReactNode {
  const query = useQuery('transcriptTools', {}, { follows: 'user' });
  const kept = useQuery('conversations', {}, { follows: 'user' });
  const now = (
    <Button run={reflect} disabled={conversations.tools.length === 0}>
      Read now
    </Button>
  );
  return (
    <>
      <KeepMore always />
      <Section title="Learn from conversations" note={WHAT_IS_KEPT} tools={now}>
        <div className="card">
          <Loaded query={query}>
            {({ tools }) =>
              tools.map(({ tool, label, folder, found, enabled }) => (
                <Row key={tool} title={label} note={found ? shortPath(folder) : 'No transcripts on this computer'}>
                  <Switch
                    label={`Read the conversations of ${label}`}
                    on={enabled}
                    save={(on) =>
                      configure({
                        'conversations.tools': [
                          ...conversations.tools.filter((other) => other !== tool),
                          ...(on ? [tool] : []),
                        ],
                      })
                    }
                  />
                </Row>
              ))
            }
          </Loaded>
        </div>
      </Section>
      <Section title="When a conversation is read">
        <div className="card">
          <NumberSetting
            title="After it is idle for"
            name="conversations.idleMinutes"
            value={conversations.idleMinutes}
            unit="minutes"
          />
          <NumberSetting
            title="If it has at least"
            name="conversations.minMessages"
            value={conversations.minMessages}
            unit="messages"
          />{' '}
        </div>{' '}
      </Section>
      <Section title="Conversations that are kept">
        <Loaded query={kept}>{(list) => <KeptList conversations={list.conversations} />}</Loaded>
      </Section>
    </>
  );
}
