import { buildAll } from '../lib/bundle.ts';

await buildAll();
