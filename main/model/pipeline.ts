import { EMBEDDING_MODEL, modelFolder } from '../core/embedding/model.ts';
import type { Paths } from '../system/paths.ts';

export type Embed = (texts: readonly string[]) => Promise<Float32Array>;

/** Loads the model, downloading it first if no folder has it. */
export async function loadModel(paths: Paths, onDownload: (bytes: number, total: number) => void): Promise<Embed> {
  const { env, pipeline } = await import('@huggingface/transformers');
  const folder = modelFolder(paths);
  env.cacheDir = paths.models;
  env.localModelPath = folder ?? paths.models;
  env.allowRemoteModels = !folder;
  if (process.env.HF_ENDPOINT) env.remoteHost = process.env.HF_ENDPOINT;
  const extractor = await pipeline('feature-extraction', EMBEDDING_MODEL.id, {
    dtype: 'q8',
    // Electron's allocator traps on the large blocks that the arena asks for.
    session_options: { enableCpuMemArena: false },
    progress_callback: folder
      ? undefined
      : (event) => event.status === 'progress' && event.file.endsWith('.onnx') && onDownload(event.loaded, event.total),
  });
  return async (texts) => (await extractor([...texts], { pooling: 'mean', normalize: true })).data as Float32Array;
}
