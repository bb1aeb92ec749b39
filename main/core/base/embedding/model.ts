import { hash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Paths } from '../../../system/paths.ts';

export const EMBEDDING_MODEL = {
  id: 'Xenova/all-MiniLM-L6-v2',
  dimensions: 384,
  files: ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx/model_quantized.onnx'],
} as const;

/** The folder that holds the whole model: the one that an installer bundled, or the download folder. */
export function modelFolder(paths: Paths): string | undefined {
  const bundled = join(import.meta.dirname, '..', '..', 'models');
  return [paths.models, bundled].find((folder) =>
    EMBEDDING_MODEL.files.every((file) => existsSync(join(folder, EMBEDDING_MODEL.id, file))),
  );
}

/** Where the model process listens. The name has the protocol's version, as a helper can outlive an upgrade. */
export function modelSocket({ home }: Paths): string {
  const name = `continuum-${hash('sha256', home).slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}-model-1`;
  // A socket's path may have about 100 bytes.
  const folder = Buffer.byteLength(home) < 80 ? join(home, 'run') : join(tmpdir(), name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (lstatSync(folder).uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user.`);
  return join(folder, 'model-1.sock');
}

/** Lines of JSON over the socket. */
export interface ModelRequest {
  readonly id: number;
  readonly texts: readonly string[];
  /** A query, which goes ahead of any backfill. */
  readonly urgent: boolean;
  /** Nobody waits for it, so the process gives way to the user's other programs. */
  readonly background?: boolean;
}

export type ModelReply =
  | { readonly id: number; readonly vectors: string }
  | { readonly id: number; readonly error: string }
  | { readonly downloaded: number; readonly total: number };

/** ONNX Runtime's official builds report to Microsoft unless this is in the environment when they load. */
export const NO_TELEMETRY = { ORT_DISABLE_TELEMETRY: '1' } as const;
