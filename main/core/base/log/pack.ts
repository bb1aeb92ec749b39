// A payload on disk. Half of its JSON would be the same keys over and over, so each run of them is one control
// character. Words stay as they are, which keeps erasing them checkable, and unpacking gives back every byte.

/** Stored data depends on these and on their order. */
const PHRASES = [
  '","parents":["',
  '"],"author":"',
  '","email":"',
  '@users.noreply.github.com',
  '","date":"20',
  '","message":"',
  'Merge pull request #',
  '","files":[{"path":"',
  '","status":"modified","added":',
  '","status":"added","added":',
  '","status":"',
  ',"removed":',
  '},{"path":"',
  '","files":[],"notes":[],"identifiers":[],"dependencies":[],"tags":[]}',
  '}],"notes":[',
  '],"identifiers":[',
  '],"dependencies":[],"tags":[',
  '{"kind":"change","confidence":1,"title":"',
  '","text":"',
  '","sentiment":"positive","wording":',
  '","sentiment":"negative","wording":',
  '","sentiment":"neutral","wording":',
  '","origin":"rules","source":{"type":"commit","commit":"',
  '","author":"',
  '","files":[',
  '],"quote":"',
  '"},"tags":[',
  '],"primary":true',
  '","',
];

/** JSON has no control characters but white space. A payload that has any is stored behind this one, as it came. */
const VERBATIM = '\x1f';
/** Stands for a memory's title, which its text and its quote repeat. */
const AGAIN = '\x1e';
// eslint-disable-next-line no-control-regex -- They are what it looks for.
const CONTROL = /[\0-\x1f]/;
const TITLE = /"title":"((?:[^"\\]|\\.){8,300})"/;

const CODES = new Map(PHRASES.map((phrase, i) => [phrase, String.fromCharCode(i + 1)]));
const PHRASE = new RegExp(
  PHRASES.toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[.{}[\]]/g, '\\$&'))
    .join('|'),
  'g',
);

/** Rewrites what follows the title. */
function afterTitle(json: string, rewrite: (rest: string, title: string) => string): string {
  const found = TITLE.exec(json);
  const end = found ? found.index + found[0].length : 0;
  return found ? json.slice(0, end) + rewrite(json.slice(end), found[1] ?? '') : json;
}

export function pack(payload: string): string {
  if (CONTROL.test(payload)) return VERBATIM + payload;
  const short = afterTitle(payload, (rest, title) => rest.replaceAll(title, AGAIN));
  return short.replace(PHRASE, (phrase) => CODES.get(phrase) ?? phrase);
}

/** What an earlier release stored has no codes, and comes back as it is. */
export function unpack(stored: string): string {
  if (stored.startsWith(VERBATIM)) return stored.slice(1);
  let [json, from, repeats] = ['', 0, false];
  for (let at = 0; at < stored.length; at++) {
    const code = stored.charCodeAt(at);
    if (code > 0x1e) continue;
    const phrase = PHRASES[code - 1];
    if (phrase === undefined) repeats = true;
    else {
      json += stored.slice(from, at) + phrase;
      from = at + 1;
    }
  }
  json += stored.slice(from);
  return repeats ? afterTitle(json, (rest, title) => rest.replaceAll(AGAIN, () => title)) : json;
}

/** A row of `events` as the rest of the program knows it. */
export function unpacked<Row extends { readonly payload: string | null }>(row: Row): Row {
  return row.payload === null ? row : { ...row, payload: unpack(row.payload) };
}
