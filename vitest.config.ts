import { defineConfig } from 'vitest/config';

const common = { setupFiles: ['testing/setup.ts'], testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: 'unit', include: ['{main,shared,renderer,scripts,bench}/**/*.test.{ts,tsx}'] } },
      {
        test: {
          ...common,
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
