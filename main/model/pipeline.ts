import { availableParallelism } from 'node:os';
import { EMBEDDING_MODEL, modelFolder, NO_TELEMETRY } from '../core/base/embedding/model.ts';
import { trustSystemAuthorities } from '../system/network.ts';
import type { Paths } from '../system/paths.ts';

export interface Model {
  tokenize(text: string): number[];
  /** A unit vector for each list of tokens. */
  embed(batch: readonly (readonly number[])[]): Promise<Float32Array[]>;
}

/** The length that the model was trained on. */
const MAX_TOKENS = 256;
/** A model this small gains little from more, and the rest of the computer stays free. */
const MAX_THREADS = 4;

function meanDirection(states: Float32Array): Float32Array {
  const size = EMBEDDING_MODEL.dimensions;
  const sum = new Float32Array(size);
  for (let at = 0; at < states.length; at += size) {
    for (let i = 0; i < size; i++) sum[i] = (sum[i] as number) + (states[at + i] as number);
  }
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** Loads the model, downloading it first if no folder has it. */
export async function loadModel(paths: Paths, onDownload: (bytes: number, total: number) => void): Promise<Model> {
  Object.assign(process.env, NO_TELEMETRY);
  const { AutoModel, AutoTokenizer, env, Tensor } = await import('@huggingface/transformers');
  const folder = modelFolder(paths);
  env.cacheDir = paths.models;
  env.localModelPath = folder ?? paths.models;
  env.allowRemoteModels = !folder;
  if (!folder) trustSystemAuthorities();
  if (process.env.HF_ENDPOINT) env.remoteHost = process.env.HF_ENDPOINT;
  const network = await AutoModel.from_pretrained(EMBEDDING_MODEL.id, {
    dtype: 'q8',
    session_options: {
      // Electron's allocator traps on the large blocks that the arena asks for.
      enableCpuMemArena: false,
      intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
      // Threads that spin while they wait take the processor from the user's other programs.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    },
    progress_callback: folder
      ? undefined
      : (event) => event.status === 'progress' && event.file.endsWith('.onnx') && onDownload(event.loaded, event.total),
  });
  const tokenizer = await AutoTokenizer.from_pretrained(EMBEDDING_MODEL.id);
  return {
    tokenize(text) {
      const tokens = tokenizer.encode(text);
      // The last token marks the end.
      return tokens.toSpliced(MAX_TOKENS - 1, Math.max(tokens.length - MAX_TOKENS, 0));
    },
    async embed(batch) {
      const width = Math.max(...batch.map(({ length }) => length));
      const tensor = (cell: (token: number) => number): InstanceType<typeof Tensor> => {
        const cells = new BigInt64Array(batch.length * width);
        batch.forEach((tokens, row) => cells.set(tokens.map(cell).map(BigInt), row * width));
        return new Tensor('int64', cells, [batch.length, width]);
      };
      const inputs = { input_ids: tensor(Number), attention_mask: tensor(() => 1), token_type_ids: tensor(() => 0) };
      const { data } = ((await network(inputs)) as { last_hidden_state: { data: Float32Array } }).last_hidden_state;
      const size = EMBEDDING_MODEL.dimensions;
      return batch.map(({ length }, row) =>
        meanDirection(data.subarray(row * width * size, (row * width + length) * size)),
      );
    },
  };
}
