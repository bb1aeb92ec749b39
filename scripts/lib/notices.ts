import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EMBEDDING_MODEL } from '../../main/core/base/embedding/model.ts';

export const NOTICES = 'THIRD-PARTY-NOTICES.txt';

/** Shipped, but unseen by the bundlers: the two SQLite packages, and what transformers.js has already inlined. */
const UNSEEN = ['better-sqlite3', 'sqlite-vec', '@huggingface/jinja', '@huggingface/tokenizers', 'onnxruntime-web'];

const PREFACE = `Continuum includes the software below. Its installers also include:

- Electron and Chromium, whose notices are LICENSE.electron.txt and LICENSES.chromium.html.
- The search model ${EMBEDDING_MODEL.id}, under the Apache License 2.0.`;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly repository?: string | { readonly url: string };
}

const packageOf = (file: string): string | undefined =>
  /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file.replace(/^\0/, ''))?.[0];

function noticeOf(folder: string): string {
  const { name, version, license, repository } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  ) as Manifest;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(?:licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  const source = typeof repository === 'object' ? repository.url : repository;
  const body = texts.join('\n\n') || `The package has no licence file. See ${source ?? 'its source'}`;
  return `${name} ${version} (${license ?? 'no licence named'})\n\n${body}`;
}

const RULE = `\n\n${'-'.repeat(80)}\n`;

/** The licence of each package that one of the bundled files came from. */
export function licencesOf(root: string, bundled: readonly string[]): string {
  const folders = bundled
    .flatMap((file) => packageOf(file) ?? [])
    .map((folder) => resolve(root, folder))
    .filter((folder) => existsSync(join(folder, 'package.json')));
  return `${[...new Set([...new Set(folders)].map(noticeOf).sort())].join(RULE)}\n`;
}

export function notices(root: string, bundled: readonly string[]): string {
  return PREFACE + RULE + licencesOf(root, [...bundled, ...UNSEEN.map((name) => `node_modules/${name}`)]);
}
