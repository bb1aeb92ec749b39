import { defineConfig } from 'vitest/config';

/** These need real editors, so `npm test` leaves them out. */
export default defineConfig({
  test: {
    include: ['editors/tests/*.test.ts'],
    setupFiles: ['testing/setup.ts'],
    testTimeout: 400_000,
    fileParallelism: false,
  },
});
