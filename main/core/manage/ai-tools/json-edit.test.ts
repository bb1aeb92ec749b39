import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { json } from './json-edit.ts';
import { toml } from './toml-edit.ts';

const PATH = ['servers', 'continuum'];
const ENTRY = { command: String.raw`C:\Users\Ana "A" $&\node.exe`, args: ['mcp'] };

test('whatever the layout, an entry is added and removed without touching another byte', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // a, b }\n', '\n  /* c, */\n  ', ' /* d */ ');
  const member = fc.tuple(gap, fc.constantFrom('1', '{"a": [1,2]}', '"}, //"'), gap);
  fc.assert(
    fc.property(fc.array(member, { minLength: 1, maxLength: 3 }), fc.boolean(), gap, (members, trailingComma, end) => {
      const inner = members.map(([before, value, after], i) => `${before}"s${i}": ${value}${after}`).join(',');
      const text = `{"z": 1.0, "servers": {${inner}${trailingComma ? ',' : ''}${end}}}`;
      const added = json.set(text, PATH, ENTRY);
      expect(json.parse(added)).toEqual({
        z: 1,
        servers: { ...(json.parse(text).servers as object), continuum: ENTRY },
      });
      expect(json.remove(added, PATH)).toBe(text);
      const { s0, ...others } = json.parse(text).servers as Record<string, unknown>;
      expect(json.parse(json.remove(text, ['servers', 's0'])).servers).toEqual(others);
    }),
    { seed: 5, numRuns: 400 },
  );
});

test.each([
  '',
  '{}',
  '// only a comment',
  '{\n  // none yet\n}\n',
  '{"servers": null}',
  '{"servers": {}, "servers": {}}',
])('an entry is added to %j', (text) =>
  expect(json.parse(json.set(text, PATH, ENTRY))).toEqual({ servers: { continuum: ENTRY } }),
);

test.each([
  '[servers.continuum]\nurl = "x"\n\n[servers.continuum.env]\nA = "1"\n',
  '[servers."continuum"] # old\nargs = [\n  ["x"],\n]\n',
  '[servers]\ncontinuum = { url = "x" }\n',
  '[servers]\ncontinuum.url = "x"\n',
])('a TOML entry written as %j is replaced', (entry) => {
  const [head, tail] = [
    'note = """\n[servers.continuum]\n"""\n',
    '\n# The other one\n[servers.other]\ncommand = "x"\n',
  ];
  const text = toml.set(head + entry + tail, PATH, ENTRY);
  expect(toml.parse(text).servers).toEqual({ continuum: ENTRY, other: { command: 'x' } });
  expect(text.startsWith(head) && text.includes(tail)).toBe(true);
});
