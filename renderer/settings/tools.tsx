import { Stethoscope } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Finding, Tool } from '../../shared/contract/integrations.ts';
import { call } from '../api.ts';
import { showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { forScreen } from '../data/wording.ts';
import { shortPath } from '../data/words.ts';
import { Button, Copyable } from '../ui/button.tsx';
import { Switch } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Badge, Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';

const STATES = {
  connected: <Badge tone="good">Connected</Badge>,
  outdated: <Badge tone="warning">Outdated entry</Badge>,
  unreadable: <Badge tone="danger">Cannot be edited</Badge>,
  disconnected: null,
};
const LEVELS = {
  ok: <Badge tone="good">OK</Badge>,
  warning: <Badge tone="warning">Warning</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
};

function ToolRow({ tool }: Readonly<{ tool: Tool }>): ReactNode {
  const { id, name, state, file, problem, snippet } = tool;
  const verb = state === 'connected' ? 'Disconnect' : state === 'outdated' ? 'Update' : 'Connect';
  const change = async (): Promise<void> => {
    const [changed] = (await call(state === 'connected' ? 'disconnect' : 'connect', { tools: [id] })).tools;
    showToast(changed?.problem ?? `Restart ${name} for this to take effect`, Boolean(changed?.problem));
  };
  const help = problem && (
    <>
      <p className="notice warning">{problem}</p>
      {snippet && <Copyable text={snippet} name={`What to paste for ${name}`} />}
    </>
  );
  return (
    <Row
      title={
        <>
          {name} {STATES[state]}
        </>
      }
      note={(tool.installed || state !== 'disconnected') && shortPath(file)}
      below={help}
    >
      <Button
        look={verb === 'Disconnect' || !tool.installed ? 'quiet' : 'plain'}
        label={`${verb} ${name}`}
        run={change}
      >
        {verb}
      </Button>
    </Row>
  );
}

function Doctor(): ReactNode {
  const [checks, setChecks] = useState<readonly Finding[]>();
  const button = (
    <Button icon={Stethoscope} run={async () => setChecks((await call('doctor', {})).checks)}>
      Run the check
    </Button>
  );
  return (
    <Section title="Check the set-up" note="Starts each entry as its tool would, and makes a real call" tools={button}>
      {checks && (
        <div className="card">
          {checks.map(({ name, level, detail, remedy }) => (
            <Row key={name + detail} title={name} note={forScreen(`${detail} ${remedy ?? ''}`)}>
              {LEVELS[level]}
            </Row>
          ))}
        </div>
      )}
    </Section>
  );
}

export function Tools(): ReactNode {
  return (
    <Loaded query={useQuery('tools', {}, { follows: 'user' })}>
      {({ tools, hooks }) => {
        const { here = [], absent = [] } = Object.groupBy(tools, (tool) =>
          tool.installed || tool.state !== 'disconnected' ? 'here' : 'absent',
        );
        const rows = (list: readonly Tool[]): ReactNode => list.map((tool) => <ToolRow key={tool.id} tool={tool} />);
        return (
          <>
            <Section
              title="On this computer"
              note="A connected tool can search your memories. Only Continuum's own entry in its settings changes."
            >
              <div className="card">{here.length > 0 ? rows(here) : <Nothing>No AI tool was found.</Nothing>}</div>
            </Section>
            <div className="card">
              <Row
                title="Hooks for Claude Code"
                note="A brief when a conversation starts, and a file's gotchas when it is edited"
                below={hooks.problem && <p className="notice warning">{hooks.problem}</p>}
              >
                <Switch
                  label="Hooks for Claude Code"
                  on={hooks.enabled}
                  save={async (enabled) => {
                    const { problem } = await call('hooks', { enabled });
                    if (problem) throw new Error(problem);
                  }}
                />
              </Row>
            </div>
            <Doctor />
            {absent.length > 0 && (
              <Section title="Not found here">
                <div className="card compact">{rows(absent)}</div>
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
