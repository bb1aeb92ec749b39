import type { Output } from '../../../../../shared/contract/index.ts';
import type { Core } from '../../../base/core/core.ts';
import { EMBEDDING_MODEL, modelFolder } from '../../../base/embedding/model.ts';
import { writeIfPossible } from '../../../base/store/errors.ts';
import { readMeta, writeMeta } from '../../../base/store/meta.ts';
import { vectorTrouble } from './vectors.ts';

const TROUBLE = 'model-trouble';

/** Keeps why the model last failed, so that `status` in any process can say it. */
export function noteModelTrouble(core: Core, cause: string | null): void {
  if ((readMeta(core.store, TROUBLE) ?? null) !== cause) writeIfPossible(() => writeMeta(core.store, TROUBLE, cause));
}

export function modelStatus(core: Core): Output<'status'>['models'] {
  const missing = modelFolder(core.paths) ? undefined : 'The model is not downloaded yet; indexing fetches it.';
  const reason = vectorTrouble(core.store) ?? readMeta(core.store, TROUBLE) ?? missing;
  return { embedding: reason ? null : EMBEDDING_MODEL.id, reranker: null, reason };
}
