import type { ReactNode } from 'react';
import type { BackendOffer, ModelUsage } from '../../shared/contract/enrich.ts';
import type { Output } from '../../shared/contract/index.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { Settings } from '../../shared/settings.ts';
import { call } from '../api.ts';
import { act, configure, showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { forScreen } from '../data/wording.ts';
import { count, dayName, listed, moment } from '../data/words.ts';
import { FormButton, type Fields } from '../ui/dialog.tsx';
import { Check, Field, Options, TextField } from '../ui/fields.tsx';
import { Section } from '../ui/page.tsx';
import { Badge, Meter, Row } from '../ui/rows.tsx';
import { Loaded } from '../ui/state.tsx';
import { NumberSetting } from './number-setting.tsx';

const ENRICH_BATCH = 50;
const MODELS_NAMED = 5;
const LIMIT_REACHED = 'The daily limit is reached. Raise it, or go on tomorrow.';

function Offer({ offer, model }: Readonly<{ offer: BackendOffer; model: string | undefined }>): ReactNode {
  const { label, found, active, local, destination, models, changes } = offer;
  const use = (field: Fields): Promise<unknown> =>
    configure({ ...changes, ...(field('model') && { 'extractor.model': field('model') }) });
  const where = local ? (
    <Badge tone="good">Stays on this computer</Badge>
  ) : (
    <Badge tone="warning">Sends text away</Badge>
  );
  return (
    <Row
      title={
        <>
          {label} {active && model && <code>{model}</code>} {(found || active) && where}{' '}
          {active && !found && <Badge tone="danger">Not found</Badge>}
        </>
      }
      note={destination}
    >
      {active && <strong className="in-use">In use</strong>}
      {!active && !found && <span className="muted row-note">Not found</span>}
      {!active && found && (
        <FormButton
          button={{ children: 'Use', label: `Use ${label}` }}
          title={`Use ${label}?`}
          submit="Switch"
          onSubmit={use}
        >
          <p className={`notice ${local ? '' : 'warning'}`}>{destination}</p>
          {models.length > 0 && (
            <Field label="Model">
              <select className="select" name="model">
                <Options options={models.map((model) => [model, model])} />
              </select>
            </Field>
          )}
        </FormButton>
      )}
    </Row>
  );
}

async function checkServer(field: Fields): Promise<void> {
  const [url, model = ''] = [field('url'), field('model')];
  const [server] = (await call('backends', { backend: 'openai', url, model, keyEnv: field('key') })).backends;
  if (!server?.found) {
    throw new ContinuumError('unavailable', `No server at ${url} lists its models.`, 'Check the address and the key.');
  }
  if (server.models.length > 0 && !server.models.includes(model)) {
    throw new ContinuumError(
      'not-found',
      `That server has no "${model}".`,
      `Its models include ${listed(server.models.slice(0, MODELS_NAMED))}.`,
    );
  }
}

function OtherServer(): ReactNode {
  const use = async (field: Fields): Promise<void> => {
    if (!field('unchecked')) await checkServer(field);
    await configure({
      'extractor.backend': 'openai',
      'extractor.url': field('url'),
      'extractor.model': field('model'),
      'extractor.apiKeyEnv': field('key') ?? null,
    });
  };
  return (
    <FormButton
      button={{ children: 'Another server…' }}
      title="An OpenAI-compatible server"
      submit="Switch"
      onSubmit={use}
    >
      <p className="notice warning">Commit messages and diffs, with secrets removed, will be sent to this address.</p>
      <TextField label="Address" name="url" type="url" placeholder="http://127.0.0.1:8080/v1" required />
      <TextField label="Model" name="model" required />
      <TextField
        label="Environment variable with its key"
        hint="Optional. Its name, such as OPENAI_API_KEY. The key itself is never stored."
        name="key"
      />
      <Check name="unchecked">Use it even if it does not list this model now</Check>
    </FormButton>
  );
}

function describeEstimate({ waiting, commits, tokens, seconds }: Output<'enrichEstimate'>): string {
  if (waiting === 0) return 'The model has read every commit that is worth reading.';
  const unread = `The model has not read ${plural(waiting, 'commit')}.`;
  if (commits === 0) return `${unread} ${LIMIT_REACHED}`;
  const share = commits < waiting ? `the most valuable ${count(commits)}` : 'what is left';
  const time = seconds === null ? '' : `, in about ${plural(Math.ceil(seconds / 60), 'minute')}`;
  return `${unread} This reads ${share}: about ${plural(tokens, 'token')}${time}.`;
}

function Estimate(): ReactNode {
  return (
    <Loaded query={useQuery('enrichEstimate', { limit: ENRICH_BATCH }, { follows: 'none' })}>
      {(estimate) => (
        <>
          <p>{describeEstimate(estimate)}</p>
          {estimate.commits > 0 && <p className="notice">{estimate.destination}</p>}
        </>
      )}
    </Loaded>
  );
}

/** It can take minutes, so it goes on behind the dialog, with its progress in the sidebar. */
function enrich(): void {
  void act(async () => {
    const { commits, added, failure, limitReached } = await call('enrich', { limit: ENRICH_BATCH });
    const read = `Read ${plural(commits, 'commit')} and added ${plural(added, 'memory')}.`;
    showToast(failure ?? (limitReached ? `${read} ${LIMIT_REACHED}` : read), failure !== null || limitReached);
  });
}

function Usage({ usage }: Readonly<{ usage: ModelUsage }>): ReactNode {
  const { backend, dailyLimit, callsToday, queued, trouble, retryAt, days } = usage;
  if (backend === 'rules' && days.length === 0) return null;
  const button = backend !== 'rules' && (
    <FormButton
      button={{ children: 'Enrich past commits…' }}
      title="Enrich past commits"
      submit="Start"
      onSubmit={enrich}
    >
      <Estimate />
    </FormButton>
  );
  return (
    <Section title="Usage" tools={button}>
      {trouble && (
        <p className="notice warning">
          {forScreen(trouble)} {retryAt && `The next try is at ${moment(retryAt)}.`}
        </p>
      )}
      <div className="card">
        <Row title="Today" below={<Meter share={Math.min(1, callsToday / (dailyLimit || 1))} />}>
          <span className="muted digits">
            {count(callsToday)} of {plural(dailyLimit, 'call')}, {count(queued)} queued
          </span>
        </Row>
        <NumberSetting title="Daily limit" name="extractor.dailyLimit" value={dailyLimit} unit="calls" />
        {days.map(({ day, backend, calls, failures, inputTokens, outputTokens, costUsd }) => (
          <Row key={day + backend} title={dayName(day)} note={backend}>
            <span className="muted digits">
              {[
                plural(calls, 'call'),
                failures > 0 && `${count(failures)} failed`,
                plural(inputTokens + outputTokens, 'token'),
                costUsd > 0 && `$${costUsd.toFixed(2)}`,
              ]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </Row>
        ))}
      </div>
    </Section>
  );
}

export function Backends({ settings }: Readonly<{ settings: Settings }>): ReactNode {
  const backends = useQuery('backends', {}, { follows: 'user' });
  const usage = useQuery('modelUsage', {});
  return (
    <>
      <Section
        title="What reads your commits"
        note="Rules need no model. A model can propose more, and each proposal is checked."
        tools={<OtherServer />}
      >
        <div className="card">
          <Loaded query={backends}>
            {({ backends }) =>
              backends.map((offer) => (
                <Offer key={offer.label + offer.location} offer={offer} model={settings.extractor.model} />
              ))
            }
          </Loaded>
        </div>
      </Section>
      <Loaded query={usage}>{(data) => <Usage usage={data} />}</Loaded>
    </>
  );
}
