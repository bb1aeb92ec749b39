import { posix } from 'node:path';
import { spelledOut, wordsOf } from '../../../../shared/terms.ts';
import { parseMessage } from '../../text/message.ts';
import { asSentence, sentencesOf } from '../../text/sentences.ts';
import { parseTitle } from '../../text/title.ts';
import type { CommitRecord } from '../commits/commit.ts';
import type { MemoryState } from '../memories/state.ts';
import { documentOf } from './document.ts';

const INPUT_LENGTH = 420;
const SENTENCES = 30;
/** The model reads about this much of a long note or document section. */
const TEXT_LENGTH = 1200;

/** Links, issue numbers, commit ids and markup cost the model time and tell it nothing. */
const CLUTTER =
  /\]?\(?<?https?:\/\/\S+|\[svn r\d+\]|\b(?:(?:fix(?:e[sd])?|close[sd]?|refs?|resolves?):? )?(?:#|gh-?)\d+:?|\b[0-9a-f]{12,40}\b|:(?:issue|pull|pr|user):`[^`]{0,80}`|(?::\w{2,12}){1,2}:(?=`)|[`*]+|\bBy `[^`<]{1,60}(?=<)/gi;

export const withoutClutter = (text: string): string => text.replace(CLUTTER, '').replace(/\s\([\s,]*\)/g, '');

const plain = (text: string): string => spelledOut(withoutClutter(text));

/** What the embedding model reads: a memory's text, then each sentence of its commit that says something more. */
export function modelInput(memory: MemoryState, commit: CommitRecord | undefined): string {
  const { code, path = '', symbol } = memory.source;
  // A comment with no symbol, as in a Dockerfile, is about its file and its line.
  const place = code && !symbol ? `${posix.basename(path)}: ${code}. ` : '';
  if (memory.passage) return plain(place + documentOf(memory).text).slice(0, INPUT_LENGTH) || memory.text;
  const whole = commit && memory.primary && !memory.noise;
  const more = whole ? [...sentencesOf(parseMessage(commit.message).body), ...commit.notes] : [];
  const heading = memory.title
    ? asSentence(parseTitle(memory.title).scope ? memory.title : parseTitle(memory.title).words)
    : memory.text;
  const seen = new Set<string>();
  const sentences = [heading, ...more.slice(0, SENTENCES), memory.text].map(plain).filter((sentence) => {
    const words = wordsOf(sentence);
    const fresh = words.filter((word) => !seen.has(word));
    for (const word of fresh) seen.add(word);
    return fresh.length > words.length / 4;
  });
  return sentences.join(' ').slice(0, Math.max(INPUT_LENGTH, Math.min(heading.length, TEXT_LENGTH))) || memory.text;
}
