import * as prompts from '@clack/prompts';
import type { BackendOffer } from '../../shared/contract/enrich.ts';
import type { FoundRepository, Identity } from '../../shared/contract/insights.ts';
import type { Tool } from '../../shared/contract/integrations.ts';
import { ContinuumError, describeError } from '../../shared/errors.ts';
import { age, plural } from '../../shared/format.ts';
import { call } from './command.ts';
import { plain } from './output.ts';

/** Questions go to stderr, like progress. */
const terminal = { output: process.stderr };
const ROWS = 12;

function answered<T>(answer: T): Exclude<T, symbol> {
  if (prompts.isCancel(answer)) throw new ContinuumError('invalid-input', 'Cancelled. Nothing was changed.');
  return answer as Exclude<T, symbol>;
}

interface Choice {
  readonly value: string;
  readonly label: string;
  readonly hint?: string;
  readonly ticked: boolean;
}

/** A long list can be narrowed by typing. */
async function chooseMany(message: string, choices: readonly Choice[]): Promise<string[]> {
  if (choices.length === 0) return [];
  const question = {
    ...terminal,
    message,
    options: choices.map(({ value, label, hint }) => ({ value, label: plain(label), hint: hint && plain(hint) })),
    initialValues: choices.flatMap(({ value, ticked }) => (ticked ? value : [])),
    required: false,
    maxItems: ROWS,
  };
  return answered(
    await (choices.length > ROWS ? prompts.autocompleteMultiselect(question) : prompts.multiselect(question)),
  );
}

export function greet(): void {
  prompts.intro('Continuum: git remembers what changed, and this remembers why', terminal);
}

export function finish(): void {
  prompts.outro('Setting up', terminal);
}

/** Asks for a folder until one has a repository, or the answer is empty. */
export async function askForFolder(): Promise<FoundRepository[]> {
  for (;;) {
    const message = 'No repository was found. Which folder has your code? Leave it empty to go on without.';
    const folder = answered(await prompts.text({ ...terminal, message, placeholder: '~/code' })).trim();
    if (!folder) return [];
    try {
      const { repositories } = await call('discover', { folders: [folder] });
      if (repositories.length > 0) return repositories;
    } catch (error) {
      prompts.log.warn(plain(describeError(error)), terminal);
    }
  }
}

export function askRepositories(found: readonly FoundRepository[]): Promise<string[]> {
  const anyOwn = found.some(({ ownCommits }) => ownCommits > 0);
  return chooseMany(
    'Which repositories should Continuum remember? It only reads them.',
    found.map(({ path, name, commits, ownCommits, lastCommit }) => ({
      value: path,
      label: `${name}  ${plural(commits, 'commit')}, ${ownCommits.toLocaleString('en')} yours`,
      hint: lastCommit ? `${path}, last changed: ${age(lastCommit, Date.now())}` : path,
      ticked: ownCommits > 0 || !anyOwn,
    })),
  );
}

export function askIdentities(identities: readonly Identity[], confirmed: boolean): Promise<string[]> {
  return chooseMany(
    'Which of these authors are you? Your profile counts only their commits.',
    identities.map(({ email, name, commits, reason, selected, suggested }) => ({
      value: email,
      label: `${name} <${email}>  ${plural(commits, 'commit')}`.trim(),
      hint: reason ?? undefined,
      ticked: selected || (suggested && !confirmed),
    })),
  );
}

export function askTools(tools: readonly Tool[]): Promise<string[]> {
  return chooseMany(
    "Which AI tools should be able to ask Continuum? Only Continuum's own entry in their settings changes.",
    tools.map(({ id, name, file }) => ({ value: id, label: name, hint: file, ticked: true })),
  );
}

/** It comes when the rest is saved, so to cancel only declines. */
export function askForges(offers: readonly { project: string; url: string }[]): Promise<string[]> {
  return chooseMany(
    'Whose pull requests and issues should be read too? This contacts their forge, with the token that gh, glab or git has for it.',
    offers.map(({ project, url }) => ({ value: project, label: project, hint: url, ticked: false })),
  ).catch(() => []);
}

/** The settings for the chosen back end; none when the rules stay. */
export async function askBackend(offers: readonly BackendOffer[]): Promise<Record<string, unknown>> {
  if (offers.length === 0) return {};
  const options = offers.map(({ label, local }, place) => ({
    value: place,
    label: plain(label),
    hint: local ? 'on this computer' : 'sends text off this computer',
  }));
  const message = 'Should a language model help to read new commits?';
  const none = { value: -1, label: 'No', hint: 'rules alone; nothing leaves this computer' };
  const offer = offers[answered(await prompts.select({ ...terminal, message, options: [none, ...options] }))];
  if (!offer) return {};
  const question = { ...terminal, message: plain(`${offer.destination} Switch it on?`), initialValue: false };
  if (!answered(await prompts.confirm(question))) return {};
  if (offer.models.length < 2) return offer.changes;
  const models = offer.models.map((model) => ({ value: model, label: plain(model) }));
  const model = await prompts.select({ ...terminal, message: 'Which model?', options: models, maxItems: ROWS });
  return { ...offer.changes, 'extractor.model': answered(model) };
}
