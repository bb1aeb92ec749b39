import { expect, test } from 'vitest';
import { reportsFault } from './task-form.ts';

test.each([
  'Opening a second tab, the draft disappears. I expected it to be kept.',
  'Running the importer twice doubles every invoice',
  'Export is empty for archived projects',
  'Guests in Perth get the reminder at midnight',
  'thumbnail worker hangs on animated images',
  'After a restart, the upload begins again',
  'The total is a cent off',
  'Fix the rounding of refunds',
])('"%s" reports a fault', (task) => {
  expect(reportsFault(task)).toBe(true);
});

test.each([
  'Paginate the list of orders. Use a cursor.',
  'Please add a limit so that uploads cannot fill the disk',
  'billing: round each line before the total',
  'Debounce search requests when the user is still typing',
  'Compress old log files in the nightly job',
  'After a restart, resume the upload where it stopped',
  'Adding retries to the webhook sender',
  'Webhook retries with backoff',
])('"%s" only orders or names some work', (task) => {
  expect(reportsFault(task)).toBe(false);
});
