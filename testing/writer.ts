// A process that saves COUNT memories once a line arrives on its input, and prints the id of each when it is saved.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import { closeCore } from '../main/core/base/core/open.ts';
import { madeUpWords } from './long-history.ts';

const [name, count] = process.argv.slice(2);
const core = openCore();
await call(core, 'list', { limit: 1 });
writeSync(1, 'ready\n');
await once(process.stdin, 'data');
for (let i = 0; i < Number(count); i++) {
  const { id } = await call(core, 'add', {
    project: 'notes',
    text: `Keep ${madeUpWords(`${name} ${i}`, 6)}`,
  });
  writeSync(1, `${id}\n`);
}
closeCore(core);
