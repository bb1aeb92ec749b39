import { clip } from '../../../../shared/format.ts';
import type { Repository } from '../../base/git/repository.ts';
import { gitLines } from '../../base/git/run.ts';
import { readCommitted } from '../../base/git/blame.ts';
import { isBot } from '../../text/bots.ts';
import { withoutServed } from '../../text/echo.ts';
import { readable, slug, withoutComments } from '../../text/markdown.ts';
import { hasWords } from '../../text/prose.ts';
import { redact } from '../../text/redact.ts';
import { sentencesOf } from '../../text/sentences.ts';
import type { Person } from './pull.ts';

/** The lines of a repository's templates, each as its letters and digits. */
export type Template = ReadonlySet<string>;

const TEMPLATE_FILE = /(?:pull_request|merge_request|issue)_template/i;
const LENGTH = 30_000;
const LISTING = 400;

export async function readTemplates(repository: Repository | undefined): Promise<Template> {
  if (!repository) return new Set();
  const list = (...args: string[]): Promise<string[]> =>
    gitLines(repository, ['ls-tree', '--name-only', ...args], { allow: [128] });
  const paths = [
    ...(await list('HEAD')),
    ...(await list('-r', 'HEAD', '.github', '.gitlab', '.gitea', '.forgejo', 'docs')),
  ];
  const lines = new Set<string>();
  for (const path of paths.filter((each) => TEMPLATE_FILE.test(each)).slice(0, 30)) {
    const text = await readCommitted(repository, path).catch(() => undefined);
    // In a form, a question is the value of a key.
    for (const line of text?.split('\n') ?? []) lines.add(slug(line)).add(slug(line.replace(/^[\s-]*\w+:/, '')));
  }
  lines.delete('');
  return lines;
}

const SERVICE =
  /(?:^|[-_])(?:bot|ci|robot)$|[a-z]Bot$|^(?:bors|codecov|coveralls|claassistant|sonar(?:qube)?cloud)(?:-\w+)?$/;
export const isMachine = ({ login, bot }: Person): boolean => bot || isBot(login, '') || SERVICE.test(login);

/** Quoted replies, short headings, commands to bots, a form's empty answers, and lines that only name an issue. */
const SCAFFOLDING =
  /^\s*(?:>.*|#{1,6}(?: +\S+){0,4}|\*\*[^\s*]+(?: [^\s*]+){0,3}\*\*:?|\/[a-z][\w-]*(?: \S+){0,3}|_No response_|(?:[-*+]|\d+[.)]) \[[ xX]\].*|(?:[-*] )?(?:clos|fix|resolv|ref|see)\w{0,4}:? \S*[#/]\d+\.?|(?:signed-off|co-authored)-by:.*)\s*$/i;

/** Words that approve, thank or report progress. A sentence of nothing else explains nothing. */
const COURTESY = new Set(
  `lgtm sgtm ptal ack nit ok okay yes yep sure thanks thank thx ty cheers you your for the this that it its is are was i we me my
  a an and to of so very much lot really all again now looks look looking good great nice fine awesome excellent perfect work job catch
  point idea done fixed addressed updated resolved rebased pushed merged merging merge ship approve approved approving agreed agree makes
  sense will do pr mr patch fix change changes contribution contributing review reviewing quick ping bump friendly any update updates news
  on same here too please take another have has been ve ll s m welcome no problem sounds otherwise overall in`.split(
    /\s+/,
  ),
);

export const isCourtesy = (sentence: string): boolean =>
  (
    sentence
      .toLowerCase()
      .replace(/@[\w-]+|:\w+:/g, '')
      .match(/\p{L}+/gu) ?? []
  ).every((word) => COURTESY.has(word));

const FENCED = /^( *(?:```|~~~).*\n[^]*?(?:^ *(?:```|~~~) *$|(?![^])))/m;

/** The start of a log has the symptom. A suggested change is in the code if it was taken. */
function startOfListing(fenced: string): string {
  const [opening = '', ...lines] = fenced.replace(/\n *(?:```|~~~) *$/, '').split('\n');
  return opening.includes('suggestion') ? '' : clip(lines.join('\n'), LISTING).replace(/^(?=.)/gm, '    ');
}

/** What a person wrote in a post, without what the forge or a template put there. Empty if that says nothing. */
export function ownWords(body: string, template: Template): string {
  // A secret is known by all of its lines, so it goes before any of them is cut.
  const typed = withoutComments(withoutServed(redact(body).slice(0, LENGTH).replace(/\r\n?/g, '\n')));
  const isTemplate = (line: string): boolean =>
    template.has(slug(line)) || (line.length < 2_000 && SCAFFOLDING.test(line));
  const parts = typed.split(FENCED).map((part, i) =>
    i % 2 === 0
      ? readable(
          part.replace(/^.+$/gm, (line) => (isTemplate(line) ? '' : line)),
          {},
        )
      : startOfListing(part),
  );
  const text = parts
    .join('\n\n')
    .replace(/^#+ /gm, '')
    .replace(/\n\s*\n/g, '\n\n')
    .replace(/^\n+/, '')
    .trimEnd();
  const said = sentencesOf(text).filter((sentence) => !isCourtesy(sentence));
  return hasWords(said.join(' '), 3) || /^ {4}\S/m.test(text) ? text : '';
}
