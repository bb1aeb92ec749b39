import { defineConfig } from 'vitest/config';

const common = { setupFiles: ['testing/setup.ts'], testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    // Most tests wait for git or another process, so even two cores keep two workers busy.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...common,
          name: 'unit',
          include: ['{main,shared,renderer,scripts,bench,editors/vscode}/**/*.test.{ts,tsx}'],
        },
      },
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
