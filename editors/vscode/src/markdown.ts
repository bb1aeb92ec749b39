import type { Place, Reason } from '../../../shared/editor.ts';

/** Every sign is escaped, so that nothing becomes a link, an image or a tag, not even a bare address. */
const literal = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

/** Lines that an author wrapped flow again, and those of a list or of code stay lines. */
const prose = (text: string): string =>
  literal(text)
    .replace(/(?<!\n)\n(?=[ \t]|\\[-*] |\d+\\\. )/g, '  \n')
    .replace(/^[ \t]+/gm, (space) => '\u00a0'.repeat(space.length));

export function wordsAsMarkdown({ title, body, origin }: Reason): string {
  return [title && `**${literal(title.trim())}**`, prose(body), `*${literal(origin)}*`].filter(Boolean).join('\n\n');
}

/** The only commands that a hover may run. */
export const LINKED = ['continuum.read', 'continuum.openInApp', 'continuum.history'] as const;

const address = (url: string): string =>
  url
    .replace(/[\s<>\\]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');

const commandLink = (label: string, command: (typeof LINKED)[number], input: unknown): string =>
  `[${label}](command:${command}?${address(encodeURIComponent(JSON.stringify([input])))})`;

/** This is trusted, so it holds none of a memory's words. */
export function linksAsMarkdown({ id, url }: Reason, place?: Place): string {
  return [
    commandLink('Read all', 'continuum.read', id),
    url && `[${/\/commits?\//.test(url) ? 'Commit' : 'Discussion'}](${address(url)})`,
    commandLink('Open in Continuum', 'continuum.openInApp', id),
    place && commandLink('History of this line', 'continuum.history', place),
  ]
    .filter(Boolean)
    .join(' · ');
}
