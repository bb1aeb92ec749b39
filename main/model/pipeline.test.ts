import { expect, test, vi } from 'vitest';
import { createHome } from '../../testing/sandbox.ts';
import { resolvePaths } from '../system/paths.ts';
import { loadModel } from './pipeline.ts';

const seen = vi.hoisted(() => vi.fn());
vi.mock('@huggingface/transformers', () => {
  seen(process.env.ORT_DISABLE_TELEMETRY);
  throw new Error('Far enough');
});

test('telemetry is off before ONNX Runtime loads, whatever the environment said', async () => {
  vi.stubEnv('ORT_DISABLE_TELEMETRY', '0');
  await expect(loadModel(resolvePaths(createHome().env), () => undefined)).rejects.toThrow();
  expect(seen.mock.calls).toEqual([['1']]);
});
