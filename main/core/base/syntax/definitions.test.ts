import { expect, test } from 'vitest';
import { namesOfSymbol } from './definition.ts';
import { definitionsIn } from './definitions.ts';

test.each([
  [
    'a.ts',
    'export class Pool {\n  size = 1;\n  close() {\n    const text = "}";\n  }\n}',
    'Pool 1-6, Pool.size 2-2, Pool.close 3-5',
  ],
  [
    'a.js',
    'export const open = () => {\n  const inner = () => <b />;\n};\nPool.prototype.close = function () {};',
    'open 1-3, open.inner 2-2, Pool.close 4-4',
  ],
  [
    'a.py',
    'LIMIT = 3\nclass Pool:\n    @property\n    def size(self):\n        n = 1\n        return n\n',
    'LIMIT 1-1, Pool 2-6, Pool.size 3-6',
  ],
  [
    'a.rs',
    'struct Pool<T>(T);\nimpl<T> Drop for Pool<T> {\n    #[inline]\n    fn drop(&mut self) {}\n}',
    'Pool 1-1, Pool.drop 3-4',
  ],
  [
    'a.go',
    'package a\ntype Pool struct {\n\tsize int\n}\nfunc (p *Pool) Close() {\n}\nconst limit = 3\n',
    'Pool 2-4, Pool.size 3-3, Pool.Close 5-6, limit 7-7',
  ],
  [
    'A.java',
    'class Pool {\n  int size = 1;\n  @Override\n  void close() {\n  }\n}',
    'Pool 1-6, Pool.size 2-2, Pool.close 3-5',
  ],
  ['a.cs', 'class Pool {\n  int Size { get; }\n  void Close() {\n  }\n}', 'Pool 1-5, Pool.Size 2-2, Pool.Close 3-4'],
  ['a.cpp', '#define LIMIT 3\nchar *Pool::name(struct tag t) {\n  return 0;\n}', 'LIMIT 1-1, Pool.name 2-4'],
  ['a.rb', 'module Db\n  class Pool\n    def empty?\n    end\n  end\nend', 'Db 1-6, Db.Pool 2-5, Db.Pool.empty? 3-4'],
  ['a.php', '<?php\nclass Pool {\n  function close() {\n  }\n}', 'Pool 2-5, Pool.close 3-4'],
  ['a.sh', 'deploy() {\n  x=1\n}', 'deploy 1-3'],
  [
    'a.kt',
    'data class Pool(\n  n: Int\n) {\n  private fun close() {\n    if (open) {\n    }\n  }\n}',
    'Pool 1-8, Pool.n 2-2, Pool.close 4-7',
  ],
  ['a.ex', 'defmodule Pool do\n  def close(pool) do\n    :ok\n  end\nend', 'Pool 1-5, Pool.close 2-4'],
  ['a.yml', 'jobs:\n  build:\n    - run\nname: ci', 'jobs 1-3, jobs.build 2-3, name 4-4'],
])('the definitions of %s', async (path, text, expected) => {
  const found = await definitionsIn(path, text);
  expect(found.map(({ names, first, last }) => `${names.join('.')} ${first}-${last}`).join(', ')).toBe(expected);
});

test.each(['Pool.close', 'Pool::close()', 'Pool#close', '(*Pool).close', 'Pool<T>::close'])(
  '%s names a method',
  (symbol) => {
    expect(namesOfSymbol(symbol)).toEqual(['Pool', 'close']);
  },
);
