import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DocumentInfo } from '../../shared/contract/sources.ts';
import { plural } from '../../shared/format.ts';
import type { Settings } from '../../shared/settings.ts';
import { call, desktop } from '../api.ts';
import { configure, offerUndo } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { capital, shortPath } from '../data/words.ts';
import { ProjectField } from '../projects/project-select.tsx';
import { Button } from '../ui/button.tsx';
import { FormButton } from '../ui/dialog.tsx';
import { PathField, Switch } from '../ui/fields.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { Badge, Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';

type Props = Readonly<{ settings: Settings }>;

const VIA = { default: 'read by default', manifest: 'listed in MEMORY.md', added: 'added by you', notes: 'your notes' };

async function stopReading({ path, project, via }: Pick<DocumentInfo, 'path' | 'project' | 'via'>): Promise<void> {
  const { include, exclude } = (await call('settings', {})).documents;
  await call('docsRemove', { path, project });
  // Adding it again would read all of a file of which only some sections were read.
  offerUndo(`No longer reading ${shortPath(path)}`, async () => {
    await configure({ 'documents.include': include, 'documents.exclude': exclude });
    // Notes lie outside the project's repository.
    await call('index', { project: via === 'notes' ? undefined : project, vectors: false });
  });
}

function DocumentList({ documents }: Readonly<{ documents: readonly DocumentInfo[] }>): ReactNode {
  const [shown, more] = useFold(documents, 30, 'documents');
  return (
    <>
      <div className="card">
        {documents.length === 0 && <Nothing>No documents are read yet.</Nothing>}
        {shown.map(({ project, path, via, memories, status, skipped }) => (
          <Row
            key={`${project}/${path}`}
            title={
              <>
                {shortPath(path)} {status && <Badge>{capital(status)}</Badge>}{' '}
                {skipped && <Badge tone="warning">Skipped</Badge>}
              </>
            }
            note={[project, VIA[via], skipped ?? plural(memories, 'memory')].join(' · ')}
          >
            <Button
              icon={X}
              look="quiet"
              label={`Stop reading ${path} of ${project}`}
              run={() => stopReading({ path, project, via })}
            />
          </Row>
        ))}
      </div>
      {more}
    </>
  );
}

export function Documents({ settings }: Props): ReactNode {
  const add = (
    <FormButton
      button={{ icon: Plus, children: 'Add' }}
      title="Add documents"
      submit="Add"
      onSubmit={(field) => call('docsAdd', { path: field('path') ?? '', project: field('project') })}
    >
      <PathField
        label="File, folder or glob"
        hint="In a project, such as docs/design/*.md, or a folder of your own notes"
        choose={async () => (await desktop('chooseToOpen', { title: 'Choose a folder', kind: 'folders' }))[0]}
      />
      <ProjectField none="Work it out from the path" />
    </FormButton>
  );
  return (
    <>
      <div className="card">
        <Row
          title="Read ADRs and READMEs"
          note="Decision records, and the purpose and architecture sections of each README"
        >
          <Switch
            label="Read ADRs and READMEs"
            on={settings.documents.defaults}
            save={(on) => configure({ 'documents.defaults': on })}
          />
        </Row>
      </div>
      <Section title="Documents that are read" note="A new revision replaces the facts of the old one" tools={add}>
        <Loaded query={useQuery('docs', {}, { follows: 'user' })}>
          {({ documents }) => <DocumentList documents={documents} />}
        </Loaded>
      </Section>
    </>
  );
}
