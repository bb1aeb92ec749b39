import { ContinuumError, toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { readMeta } from '../../base/store/meta.ts';
import { ignoreStamp } from '../../records/projects/ignore.ts';

/** The event after which some came from elsewhere, and have not been looked at. */
export const ARRIVALS = 'sweep.arrivals';
export const SWEPT_UNDER = 'sweep.ignore';

/** While the settings are broken the rules are not known. Whatever reads them says so. */
export function isSweepDue(core: Core): boolean {
  try {
    return readMeta(core.store, SWEPT_UNDER) !== ignoreStamp(core) || readMeta(core.store, ARRIVALS) !== undefined;
  } catch (error) {
    if (toFailure(error).code === 'store' || !(error instanceof ContinuumError)) throw error;
    return false;
  }
}
