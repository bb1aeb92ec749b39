import { useState, type ReactNode } from 'react';
import type { Editor } from '../../shared/contract/integrations.ts';
import { call } from '../api.ts';
import { showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { Button, Copyable } from '../ui/button.tsx';
import { Section } from '../ui/page.tsx';
import { Badge, Row } from '../ui/rows.tsx';
import { Loaded, Nothing } from '../ui/state.tsx';

const STATES = {
  installed: { verb: 'Uninstall', badge: <Badge tone="good">Installed</Badge> },
  outdated: { verb: 'Update', badge: <Badge tone="warning">Outdated</Badge> },
  absent: { verb: 'Install', badge: null },
};

const quoted = (word: string): string => (/\s/.test(word) ? `"${word}"` : word);

function EditorRow({ editor: { id, name, extension } }: Readonly<{ editor: Editor }>): ReactNode {
  const { verb, badge } = STATES[extension];
  const change = async (): Promise<void> => {
    await call('extension', { editors: [id], installed: extension !== 'installed' });
    showToast(`Reload the window of ${name} if it is open`);
  };
  return (
    <Row
      title={
        <>
          {name} {badge}
        </>
      }
    >
      <Button
        look={extension === 'installed' ? 'quiet' : 'plain'}
        label={`${verb} the extension for ${name}`}
        run={change}
      >
        {verb}
      </Button>
    </Row>
  );
}

/** For an editor whose command is not on the PATH. */
function ByHand(): ReactNode {
  const [path, setPath] = useState<string>();
  return (
    <Row
      title="Install it from a file"
      note='In the editor, run "Extensions: Install from VSIX" and choose this file'
      below={path && <Copyable text={path} name="The file of the extension" />}
    >
      <Button run={async () => setPath((await call('extensionFile', {})).path)}>Show the file</Button>
    </Row>
  );
}

export function Editors(): ReactNode {
  return (
    <Loaded query={useQuery('editors', {}, { follows: 'user' })}>
      {({ editors, server: { command, args, env } }) => {
        const here = editors.filter(({ found, extension }) => found || extension !== 'absent');
        return (
          <>
            <Section
              title="VS Code and its forks"
              note="The reason beside the current line, and a warning as you undo something deliberate"
            >
              <div className="card">
                {here.map((editor) => (
                  <EditorRow key={editor.id} editor={editor} />
                ))}
                {here.length === 0 && <Nothing>None was found.</Nothing>}
                <ByHand />
              </div>
            </Section>
            <Section title="Other editors" note="Neovim, Helix and the like start this as a language server">
              <Copyable text={[command, ...args].map(quoted).join(' ')} name="The command of the language server" />
              {Object.entries(env ?? {}).map(([name, value]) => (
                <p key={name} className="muted">
                  It needs{' '}
                  <code>
                    {name}={value}
                  </code>{' '}
                  in its environment.
                </p>
              ))}
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}
