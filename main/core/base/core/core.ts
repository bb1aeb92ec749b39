import type { Notice } from '../../../../shared/notices.ts';
import type { Environment, Paths } from '../../../system/paths.ts';
import type { Config } from '../config/config.ts';
import type { Embedder } from '../embedding/client.ts';
import type { Store } from '../store/store.ts';
import type { Wiring } from './wiring.ts';

/** Who is calling, when it is not the owner of the data folder. */
export interface Caller {
  readonly name: string;
  readonly readOnly: boolean;
  /** Ids of the projects that the caller may see; null is all. */
  readonly projects: readonly string[] | null;
}

/** All that an operation may touch. A shell narrows it for one call with `{ ...core, caller }`. */
export interface Core {
  readonly paths: Paths;
  readonly env: Environment;
  readonly cwd: string;
  readonly store: Store;
  readonly config: Config;
  readonly embedder: Embedder;
  readonly now: () => number;
  readonly notify: (notice: Notice) => void;
  readonly wiring: Wiring;
  readonly caller?: Caller;
}

/** A core without its store. */
export type DataFolder = Pick<Core, 'paths' | 'env' | 'cwd' | 'now' | 'wiring'>;
