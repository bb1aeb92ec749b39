import Database from 'better-sqlite3';

const CACHE_LIMIT = 100_000;
const cache = new Map<string, string>();
let stemmer: ((words: readonly string[]) => [number, string][]) | undefined;

/** SQLite offers its tokenizer only through a table. Using it keeps these stems the same as the index's. */
function openStemmer(): NonNullable<typeof stemmer> {
  const db = new Database(':memory:');
  db.exec(`CREATE VIRTUAL TABLE words USING fts5 (word, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2');
           CREATE VIRTUAL TABLE stems USING fts5vocab (words, instance)`);
  const insert = db.prepare('INSERT INTO words (rowid, word) SELECT key, value FROM json_each(?)');
  const select = db.prepare<[], [number, string]>('SELECT doc, term FROM stems WHERE offset = 0').raw();
  const clear = db.prepare("INSERT INTO words (words) VALUES ('delete-all')");
  return (words) => {
    insert.run(JSON.stringify(words));
    const stems = select.all();
    clear.run();
    return stems;
  };
}

/** Stems many words in one go, so that `stemsOf` finds them ready. */
export function prepareStems(words: readonly string[]): void {
  if (cache.size > CACHE_LIMIT) cache.clear();
  const fresh = [...new Set(words.filter((word) => !cache.has(word)))];
  if (fresh.length === 0) return;
  for (const word of fresh) cache.set(word, word);
  for (const [place, stem] of (stemmer ??= openStemmer())(fresh)) cache.set(fresh[place] as string, stem);
}

export const preparedStem = (word: string): string => cache.get(word) ?? word;

/** The stem of each of these lower-case words, without accents. */
export function stemsOf(words: readonly string[]): string[] {
  prepareStems(words);
  return words.map(preparedStem);
}
