import { expect, test } from 'vitest';
import { fileRole } from './file-roles.ts';

test.each([
  'CHANGES.txt',
  'NEWS',
  'doc/whats-new.rst',
  '.changeset/calm-owls.md',
  'news/123.bugfix',
  'changes/4.2.txt',
])('%s is a changelog', (path) => expect(fileRole(path)).toBe('changelog'));

test.each([
  'src/history/store.ts',
  'db/changes/001.sql',
  'bin/history',
  'app/news/requirements.txt',
  'src/history/CMakeLists.txt',
  'features/news/publish.feature',
])('%s is code, whatever its folder is called', (path) => expect(fileRole(path)).toBe('code'));
