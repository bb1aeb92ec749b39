import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Settings } from '../../shared/settings.ts';
import { call, desktop } from '../api.ts';
import { useQuery } from '../data/query.ts';
import { dayName, listed } from '../data/words.ts';
import { ProjectChecks } from '../projects/project-select.tsx';
import { Button, Copyable } from '../ui/button.tsx';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { Check, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Badge, Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';
import { Port } from './port.tsx';

const copyLink = async (): Promise<void> => desktop('copy', { text: (await call('signInLink', {})).url });

export function Tokens({ settings }: Readonly<{ settings: Settings }>): ReactNode {
  const [made, setMade] = useState<{ name: string; token: string }>();
  const create = async (field: Fields, form: FormData): Promise<void> => {
    const projects = form.getAll('projects') as string[];
    setMade(
      await call('createToken', {
        name: field('name') ?? '',
        readOnly: form.has('readOnly'),
        projects: projects.length > 0 ? projects : undefined,
      }),
    );
  };
  const add = (
    <FormButton button={{ icon: Plus, children: 'New token' }} title="New token" submit="Create" onSubmit={create}>
      <TextField label="Name" hint="Writes are recorded under this name." name="name" required />
      <Check name="readOnly" defaultChecked>
        Read-only
      </Check>
      <ProjectChecks label="Only these projects (with none ticked, all of them)" />
    </FormButton>
  );
  return (
    <Loaded query={useQuery('tokens', {})}>
      {({ tokens, url }) => (
        <>
          <Section
            title="Server"
            note="MCP, REST and this interface, for this computer only. Every call needs a token."
          >
            <div className="card">
              <Row
                title={
                  <>
                    Address {url ? <Badge tone="good">Listening</Badge> : <Badge tone="warning">Not listening</Badge>}
                  </>
                }
                note={url ?? `Port ${settings.port} may be in use. Free it, or choose another.`}
              >
                {url && (
                  <Button run={copyLink} done="Copied. The link works once.">
                    Copy a sign-in link
                  </Button>
                )}
              </Row>
              <Port port={settings.port} />
            </div>
          </Section>
          <Section title="Named tokens" note="For a script or an agent that should see or do less than you" tools={add}>
            <div className="card">
              {tokens.length === 0 && <Nothing>No named tokens.</Nothing>}
              {tokens.map(({ name, readOnly, projects, created }) => (
                <Row
                  key={name}
                  title={
                    <>
                      {name} {readOnly && <Badge>Read-only</Badge>}
                    </>
                  }
                  note={`${projects ? listed(projects) : 'All projects'} · made ${dayName(created)}`}
                  below={
                    made?.name === name && (
                      <>
                        <p className="notice">Copy it now. It is not shown again.</p>
                        <Copyable text={made.token} name={`The token of ${name}`} />
                      </>
                    )
                  }
                >
                  <FormButton
                    button={{ children: 'Revoke', look: 'quiet', label: `Revoke ${name}` }}
                    title={`Revoke ${name}?`}
                    submit="Revoke"
                    danger
                    onSubmit={() => call('revokeToken', { name })}
                  >
                    <p>Whatever uses this token loses its access at once.</p>
                  </FormButton>
                </Row>
              ))}
            </div>
          </Section>
        </>
      )}
    </Loaded>
  );
}
