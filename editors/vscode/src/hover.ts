import { Hover, languages, MarkdownString, type Disposable } from 'vscode';
import { LINKED, linksAsMarkdown, wordsAsMarkdown } from './markdown.ts';
import { FILES, type Server } from './server.ts';

function trusted(markdown: string): MarkdownString {
  return Object.assign(new MarkdownString(markdown), { isTrusted: { enabledCommands: LINKED } });
}

export function provideHovers(server: Server): Disposable {
  return languages.registerHoverProvider(FILES, {
    async provideHover(document, { line }) {
      const place = { uri: document.uri.toString(), line: line + 1 };
      const reasons = await server.ask('continuum/line', place).catch(() => []);
      const contents = reasons.flatMap((reason, i) => [
        new MarkdownString(wordsAsMarkdown(reason)),
        trusted(linksAsMarkdown(reason, i === reasons.length - 1 ? place : undefined)),
      ]);
      return contents.length > 0 ? new Hover(contents, document.lineAt(line).range) : undefined;
    },
  });
}
