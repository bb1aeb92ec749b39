import { buildAll, declareClient } from '../lib/bundle.ts';

await buildAll();
declareClient();
