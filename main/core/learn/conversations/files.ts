import { hash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import zlib from 'node:zlib';
import { systemCode } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { TranscriptTool } from '../../../../shared/settings-sources.ts';
import { explainUnreadable, readUserFile } from '../../base/config/user-file.ts';
import type { Core } from '../../base/core/core.ts';
import { splitStream } from '../../base/git/split.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';
import { parseJson } from '../llm/backends/backend.ts';
import { readerFor } from './formats.ts';
import { object, type Reader, type Transcript } from './transcript.ts';

interface Tool {
  readonly label: string;
  readonly folder: (core: Core) => string;
  /** The transcripts' paths inside the folder, one pattern for each level. */
  readonly layouts: readonly (readonly RegExp[])[];
}

const ANY = /./;
const ROLLOUT = /^rollout-.*\.jsonl(?:\.zst)?$/;

export const TOOLS: Readonly<Record<TranscriptTool, Tool>> = {
  'claude-code': {
    label: 'Claude Code',
    folder: ({ env, paths }) => join(env.CLAUDE_CONFIG_DIR || join(paths.user, '.claude'), 'projects'),
    layouts: [[ANY, /\.jsonl$/]],
  },
  codex: {
    label: 'Codex CLI',
    folder: ({ env, paths }) => env.CODEX_HOME || join(paths.user, '.codex'),
    layouts: [
      [/^sessions$/, ANY, ANY, ANY, ROLLOUT],
      [/^archived_sessions$/, ROLLOUT],
    ],
  },
  gemini: {
    label: 'Gemini CLI',
    folder: ({ env, paths }) => join(env.GEMINI_CLI_HOME || paths.user, '.gemini', 'tmp'),
    layouts: [[ANY, /^chats$/, /^session-.*\.jsonl?$/]],
  },
};

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function transcriptFiles(core: Core, tool: TranscriptTool): string[] {
  const descend = (folders: string[], level: RegExp): string[] =>
    folders.flatMap((folder) => namesIn(folder).flatMap((name) => (level.test(name) ? join(folder, name) : [])));
  return TOOLS[tool].layouts.flatMap((layout) => layout.reduce(descend, [TOOLS[tool].folder(core)]));
}

async function* recordsOf(path: string): AsyncGenerator<unknown> {
  // Older builds of the Gemini CLI wrote one JSON document.
  const whole = path.endsWith('.json') && parseJson(readUserFile(path, LIMITS.importValue));
  if (whole) return yield whole;
  const file = createReadStream(path);
  const bytes = path.endsWith('.zst') ? pipeline(file, zlib.createZstdDecompress(), () => undefined) : file;
  for await (const lines of splitStream(bytes, '\n', LIMITS.transcriptLine)) {
    for (const line of lines) yield parseJson(line.trim());
  }
}

/** Gemini keeps the folder beside its chats, in a list of projects, or only as a digest. */
function geminiFolder(core: Core, path: string, digest: string | undefined): string | undefined {
  const own = dirname(dirname(path));
  const text = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8').trim() : '');
  const listed = Object.keys(object(object(parseJson(text(join(own, '..', '..', 'projects.json')))).projects));
  const folders = [...listed, ...listCheckouts(core).map((checkout) => checkout.path)];
  return text(join(own, '.project_root')) || folders.find((folder) => hash('sha256', folder) === digest);
}

/** Reads a transcript in any of the formats. Unknown records and a half-written line are skipped. */
export async function readTranscript(core: Core, path: string): Promise<Transcript | undefined> {
  let reader: Reader | undefined;
  try {
    for await (const value of recordsOf(path)) (reader ??= readerFor(object(value)))?.add(object(value));
  } catch (error) {
    if (!systemCode(error).startsWith('Z')) throw explainUnreadable(error, path);
  }
  const transcript = reader?.finish();
  if (transcript?.tool === 'gemini') transcript.cwd = geminiFolder(core, path, transcript.cwdDigest);
  return transcript;
}
