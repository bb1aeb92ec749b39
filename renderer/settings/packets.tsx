import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import { call } from '../api.ts';
import { useQuery } from '../data/query.ts';
import { moment } from '../data/words.ts';
import { ProjectField, useProjectNames } from '../projects/project-select.tsx';
import { Copyable } from '../ui/button.tsx';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';

function Preview(): ReactNode {
  const [text, setText] = useState<string>();
  const [first] = useProjectNames();
  const make = async (field: Fields): Promise<void> =>
    setText(
      (await call('context', { project: field('project'), task: field('task')?.trim() || undefined, keep: false }))
        .text,
    );
  const button = (
    <FormButton button={{ children: 'Try a task' }} title="Try a task" submit="Show the packet" onSubmit={make}>
      <TextField
        label="Task"
        hint="Leave it empty for the project's brief."
        name="task"
        placeholder="Add a cache for sessions"
      />
      <ProjectField none="All projects" value={first} />
    </FormButton>
  );
  return (
    <Section title="Preview" note="See what an AI tool would be told" tools={button}>
      {text !== undefined && <Copyable text={text} name="The packet" />}
    </Section>
  );
}

export function Packets(): ReactNode {
  const query = useQuery('packets', {});
  return (
    <>
      <Section title="What your AI tools were told" note="The last packets of context, word for word">
        <div className="card">
          <Loaded query={query}>
            {({ packets }) => (
              <>
                {packets.length === 0 && (
                  <Nothing>No tool has asked yet. A connected one asks when it starts a task.</Nothing>
                )}
                {packets.map(({ id, time, client, project, task, text, tokens, memories }) => (
                  <details key={id}>
                    <summary className="row" data-row>
                      <ChevronRight size={14} className="muted" aria-hidden />
                      <span className="row-main">
                        <span className="row-title clamp">{task ?? 'Project brief'}</span>
                        <span className="row-note muted">
                          {[client, project ?? 'all projects', moment(time)].join(' · ')}
                        </span>
                      </span>
                      <span className="muted digits row-note">
                        {plural(memories.length, 'memory')}, {plural(tokens, 'token')}
                      </span>
                    </summary>
                    <Copyable text={text} name={`Packet ${id}`} />
                  </details>
                ))}
              </>
            )}
          </Loaded>
        </div>
      </Section>
      <Preview />
    </>
  );
}
