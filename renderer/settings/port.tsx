import { useState, type ReactNode } from 'react';
import { call, inApp } from '../api.ts';
import { configure } from '../data/act.ts';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { Row } from '../ui/rows.tsx';
import { NumberSetting } from './number-setting.tsx';

type Props = Readonly<{ port: number }>;

const NOTE = 'A change takes effect at once, and whatever uses the address needs the new one';

/** This page comes through the port, so it asks first, and gets a way back in while it still can. */
function PortInBrowser({ port }: Props): ReactNode {
  const [next, setNext] = useState<URL>();
  const change = async (field: Fields): Promise<void> => {
    const link = new URL((await call('signInLink', {})).url);
    link.port = `${(await configure({ port: Number(field('port')) })).port}`;
    setNext(link);
  };
  const wayOn = next && (
    <p className="notice inline">
      <span className="grow">Continuum is moving, and this page stops working.</span>
      <a className="button primary" href={next.href}>
        Continue at {next.host}
      </a>
    </p>
  );
  return (
    <Row title="Port" note={NOTE} below={wayOn}>
      <span className="muted digits">{port || 'Any free one'}</span>
      <FormButton
        button={{ children: 'Change…', label: 'Change the port' }}
        title="Change the port"
        submit="Change"
        onSubmit={change}
      >
        <TextField label="Port" name="port" type="number" min={1} max={65535} defaultValue={location.port} required />
        <p className="notice warning">
          This page loses its connection, and shows a link to the new address. Over SSH, forward the new port too.
        </p>
      </FormButton>
    </Row>
  );
}

export function Port({ port }: Props): ReactNode {
  return inApp ? (
    <NumberSetting title="Port" note={`${NOTE}. 0 is any free port.`} name="port" value={port} />
  ) : (
    <PortInBrowser port={port} />
  );
}
