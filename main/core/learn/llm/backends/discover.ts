import type { BackendOffer } from '../../../../../shared/contract/enrich.ts';
import type { Input } from '../../../../../shared/contract/index.ts';
import { BACKENDS, type BackendName } from '../../../../../shared/settings-sources.ts';
import type { Core } from '../../../base/core/core.ts';
import { isLoopback, ollamaUrl, OPENAI_URLS } from './addresses.ts';
import {
  destinationOf,
  findProgram,
  isServer,
  LABELS,
  redirectedServers,
  serverUrl,
  type ServerName,
} from './choice.ts';
import { listModels } from './servers.ts';

const PROBE_MS = 1_500;

interface Sighting {
  readonly found: boolean;
  readonly location?: string;
  readonly models: string[];
}

function addressesOf(core: Core, backend: ServerName): readonly string[] {
  const chosen = core.config.read().extractor.backend === backend && serverUrl(core, backend);
  if (chosen) return [chosen];
  if (backend === 'ollama' && core.env.OLLAMA_HOST) return [ollamaUrl(core.env)];
  return redirectedServers(core) ?? (backend === 'ollama' ? [ollamaUrl(core.env)] : OPENAI_URLS);
}

async function lookFor(core: Core, backend: BackendName, wish: Input<'backends'>): Promise<Sighting> {
  if (backend === 'rules') return { found: true, models: [] };
  if (!isServer(backend)) {
    const location = findProgram(core, backend);
    return { found: location !== undefined, location, models: [] };
  }
  const key = wish.keyEnv && core.env[wish.keyEnv];
  const sightings = await Promise.all(
    (wish.url ? [wish.url] : addressesOf(core, backend)).map((url) =>
      listModels(
        { backend, url, key, env: core.env },
        AbortSignal.timeout(isLoopback(url) ? PROBE_MS : 5 * PROBE_MS),
      ).then(
        (models) => ({ found: true, location: url, models }),
        () => ({ found: false, location: url, models: [] }),
      ),
    ),
  );
  return sightings.find(({ found }) => found) ?? sightings[0] ?? { found: false, models: [] };
}

async function offer(core: Core, backend: BackendName, wish: Input<'backends'>): Promise<BackendOffer> {
  const { extractor } = core.config.read();
  const active = extractor.backend === backend;
  // What was set for one back end means nothing to another, and one server's key must not go to another.
  const kept = active && (wish.url ?? extractor.url) === extractor.url ? extractor : undefined;
  const keyEnv = wish.keyEnv ?? kept?.apiKeyEnv;
  const sighting = await lookFor(core, backend, { ...wish, keyEnv });
  const url = isServer(backend) ? sighting.location : undefined;
  const model = wish.model ?? kept?.model ?? sighting.models[0];
  const values = { backend, url, model, apiKeyEnv: keyEnv, bin: kept?.bin };
  const changes = Object.fromEntries(Object.entries(values).map(([key, value]) => [`extractor.${key}`, value ?? null]));
  return { backend, label: LABELS[backend], active, ...sighting, ...destinationOf(backend, url, model), changes };
}

/** Looks for programs' files and asks servers for their models. It runs nothing and sends no text. */
export function findBackends(core: Core, wish: Input<'backends'>): Promise<BackendOffer[]> {
  return Promise.all(wish.backend ? [offer(core, wish.backend, wish)] : BACKENDS.map((name) => offer(core, name, {})));
}
