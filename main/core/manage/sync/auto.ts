import { toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { exchange, lastOutcome } from './exchange.ts';
import { ownChannel } from './status.ts';
import { teamChannel } from './team-channel.ts';

/** Pulls and pushes every remote. Being offline is no error, and a lasting failure is reported once. */
export async function syncEverything(core: Core, signal: AbortSignal): Promise<void> {
  // Teams first, so that what they bring goes on to the user's other computers in the same round.
  const channels = [...core.config.read().teams.map((team) => teamChannel(core, team)), ownChannel(core)];
  let failure: unknown;
  for (const channel of channels) {
    if (!channel) continue;
    const before = lastOutcome(core.store, channel.remote);
    await exchange(core, channel, { mode: 'push', automatic: true, signal }).catch((error: unknown) => {
      const repeated = before.state === 'failed' && before.cause === lastOutcome(core.store, channel.remote).cause;
      if (toFailure(error).code !== 'unavailable' && !repeated) failure ??= error;
    });
  }
  if (failure) throw failure;
}
