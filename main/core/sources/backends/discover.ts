import type { BackendOffer } from '../../../../shared/contract/enrich.ts';
import { BACKENDS, type BackendName } from '../../../../shared/settings-sources.ts';
import type { Core } from '../../core.ts';
import { ollamaUrl, OPENAI_URLS } from './addresses.ts';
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

async function lookFor(core: Core, backend: BackendName): Promise<Sighting> {
  if (backend === 'rules') return { found: true, models: [] };
  if (!isServer(backend)) {
    const location = findProgram(core, backend);
    return { found: location !== undefined, location, models: [] };
  }
  const { backend: active, apiKeyEnv } = core.config.read().extractor;
  const key = active === backend && apiKeyEnv ? core.env[apiKeyEnv] : undefined;
  const sightings = await Promise.all(
    addressesOf(core, backend).map((url) =>
      listModels({ backend, url, key }, AbortSignal.timeout(PROBE_MS)).then(
        (models) => ({ found: true, location: url, models }),
        () => ({ found: false, location: url, models: [] }),
      ),
    ),
  );
  return sightings.find(({ found }) => found) ?? sightings[0] ?? { found: false, models: [] };
}

/** Looks for programs' files and asks local servers for their models. It runs nothing and sends no text. */
export function findBackends(core: Core): Promise<BackendOffer[]> {
  const { extractor } = core.config.read();
  return Promise.all(
    BACKENDS.map(async (backend) => {
      const sighting = await lookFor(core, backend);
      const active = extractor.backend === backend;
      const url = isServer(backend) ? sighting.location : undefined;
      const model = (active ? extractor.model : undefined) ?? sighting.models[0];
      // What was set for one back end means nothing to another, and its key must not go to another.
      const others = { 'extractor.bin': null, 'extractor.apiKeyEnv': null };
      const chosen = { 'extractor.backend': backend, 'extractor.url': url ?? null, 'extractor.model': model ?? null };
      const changes = { ...chosen, ...(!active && others) };
      return { backend, label: LABELS[backend], active, ...sighting, ...destinationOf(backend, url, model), changes };
    }),
  );
}
