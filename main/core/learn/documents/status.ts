import { dateIn, withoutDates } from './dates.ts';
import { LINK } from './lines.ts';

export type Standing = 'accepted' | 'proposed' | 'rejected' | 'deprecated' | 'superseded' | 'unknown';

/** A standing, and the author's words for it. */
export interface Status {
  readonly standing: Standing;
  readonly words: string;
}

/** The latest stage of a record's life comes first. The other languages are those that MADR and adr-tools are met in. */
const WORDS: readonly (readonly [Standing, string])[] = [
  [
    'superseded',
    'super[sc]ee?ded|superseeded|replaced|obsoleted by|overridden|ersetzt|abgelöst|remplacée?|(?:reemplazad|sustituid|substituíd|sostituit)[ao]|vervangen|заменен[оа]?|置き?換え?済み?|已?被?取代|대체됨',
  ],
  [
    'deprecated',
    'deprecated|depreciated|obsoleted?|outdated|retired|reverted|reversed|revoked|rescinded|archived|expired|inactive|no[ -]longer[ -](?:relevant|valid|applies|applicable|accepted|active|in (?:use|force|effect))|veraltet|obsol[eè]t[aeo]|dépréciée?|устарел[оа]?|廃止|非推奨|已?[废廢][弃棄]|폐기됨?',
  ],
  [
    'rejected',
    "rejected|declined|denied|refused|withdrawn|abandoned|cancell?ed|dropped|discarded|not (?:accepted|approved|adopted)(?! yet)|won['’]?t (?:do|fix|implement)|abgelehnt|verworfen|rejetée?|refusée?|(?:rechazad|rejeitad|rifiutat)[ao]|afgewezen|отклонен[оа]?|却下|已?拒[绝絕]|거부됨?",
  ],
  [
    'accepted',
    'accepted|approved|adopted|agreed|decided|ratified|confirmed|implemented|implementable|implementing|active|final(?:i[sz]ed)?|done|completed?|in (?:force|effect|use)|akzeptiert|angenommen|beschlossen|acceptée?|approuvée?|(?:aceptad|aprobad|aprovad|aceit|accettat)[ao]|geaccepteerd|принят[оа]?|(?:承認|採用|採択)(?:済み?)?|已(?:接受|采纳|採納|通过|批准)|(?:승인|채택)됨?',
  ],
  [
    'proposed',
    'propos(?:ed|al)|draft(?:ed)?|pending|provisional|tentative|open|undecided|rfc|wip|tbd|work in progress|in progress|(?:(?:under|in|for|ready for|needs) )?(?:review|discussion|consideration)|awaiting|not yet|not \\w+ yet|to be \\w+ed|on[ -]hold|deferred|postponed|paused|parked|vorgeschlagen|entwurf|proposée?|brouillon|(?:propuest|propost)[ao]|borrador|rascunho|voorgesteld|предложен[оа]?|черновик|提案[中済]?み?|草[案稿]|提议|제안됨?',
  ],
];
const STAGES = WORDS.map(([standing, words]) => ({
  standing,
  opening: new RegExp(`^(?:${words})(?![\\p{L}\\p{N}])`, 'iu'),
}));

const LEAD_IN =
  /^(?:(?:(?:this|the) (?:adr|decision|record|document|proposal)|it|status|is|was|has been|and|but|now|later|then|since|on(?![ -]hold)|as of|currently|finally|fully|formally|effectively|mostly|conditionally|re)\b[ -]*)+/i;
const IN_PART = /^(?:part(?:ial)?ly|in part) /i;
export const PARTLY =
  /\b(?:part(?:ial)?ly|partial|in part|(?:parts?|sections?|portions?|aspects?|some)(?: \S+)? of)\b/i;
/** After the first clause, "rejected options are below" is commentary and "rejected in March" is a step. */
const ENDS_STEP = /^\s*$|^ (?:by|on|in|as|at|since|after|because|due|with|see|and)\b/i;
/** These tell of other records, or of upkeep, and leave the standing as it was. */
const REMARK =
  /^(?:super[sc]edes?|replaces|obsoletes|deprecates|amend(?:s|ed)|extend(?:s|ed)|refine[sd]|clarifie[sd]|relate[sd]|complement(?:s|ed)|depends|builds|see|updated?|revised|reviewed|edited|created|written|initial|last \w+)\b/i;
const NOTHING =
  /^\W*(?:|n\/?a|none|null|nil|nothing|no|false|tbd|x+|adr-?[xn]+|not (?:yet|applicable|superseded))\W*$/i;

export const isBlank = (value: string): boolean =>
  NOTHING.test(value) && !/\P{ASCII}/u.test(value.replace(/\P{L}/gu, ''));

function stageOf(clause: string): { standing: Standing; after: string } | undefined {
  for (const { standing, opening } of STAGES) {
    const word = opening.exec(clause)?.[0];
    if (word) return { standing, after: clause.slice(word.length) };
  }
  return undefined;
}

/** Whether these words are a status and nothing else. */
export function statusWord(words: string): Standing | undefined {
  const stage = stageOf(words.replace(/^\P{L}+/u, ''));
  return stage && !/[\p{L}\p{N}]/u.test(stage.after) ? stage.standing : undefined;
}

const latest = (standings: readonly Standing[]): Standing | undefined =>
  STAGES.find(({ standing }) => standings.includes(standing))?.standing;

/** A form's list of choices says something only once one of them is marked. */
function chosen(text: string): string | undefined {
  const ticked = [...text.matchAll(/(?:\[[xX]\]|[☑☒])([^[☐☑☒]+)/g)].map(([, words]) => words);
  if (ticked.length > 0 || /\[ \]|☐/.test(text)) return ticked.join(', ');
  const choices = text.split(/[|/]| or /).filter((choice) => statusWord(choice.replace(/ by .*/, '')));
  const isList = new Set(choices.map((choice) => statusWord(choice.replace(/ by .*/, '')))).size > 1;
  if (!isList || (choices.length === 2 && text.includes('/') && !/proposed|rejected/i.test(text))) return text;
  const bold = choices.filter((choice) => choice.includes('**'));
  return bold.length === 1 ? bold[0] : undefined;
}

/** What one line says: a standing, or nothing if it is only a remark. */
function readStep(line: string): Standing | undefined {
  // The title of a linked record may hold any word.
  const unlinked = line.replace(LINK, (_, __, label: string = '') => (statusWord(label) ? label : 'ADR'));
  const text = chosen(withoutDates(unlinked).replace(/:[a-z_]+:/g, ''));
  if (!text) return text === undefined ? 'unknown' : undefined;
  const steps = text.split(/→|[-=]+>|⇒|➡/);
  if (steps.length > 1 && statusWord(steps[0]?.replace(/\(.*/, '') ?? '')) return readStep(steps.at(-1) ?? '');
  const clauses = text
    .replaceAll('*', '')
    .replace(/\b(by)\s*:/gi, '$1 ')
    .split(/[,;:()|/.!—–]| - | (?=(?:and|but|then) )/)
    .map((clause) =>
      clause
        .replace(/^\P{L}+/u, '')
        .replace(LEAD_IN, '')
        .trim(),
    )
    .filter(Boolean);
  const said: Standing[] = [];
  for (const [i, clause] of clauses.entries()) {
    const stage = stageOf(clause.replace(IN_PART, ''));
    if (REMARK.test(clause.replace(IN_PART, ''))) {
      if (i === 0) return undefined;
      break;
    }
    if (!stage && i === 0) return 'unknown';
    if (!stage || (i > 0 && !ENDS_STEP.test(stage.after))) continue;
    const retires = stage.standing === 'superseded' || stage.standing === 'deprecated';
    if (retires && /^ by\b/i.test(stage.after) && isBlank(stage.after.slice(3)) && !/\bby\W+\d/i.test(text)) continue;
    // "Proposed, approved by Sam" may still wait for others.
    if (i > 0 && stage.standing === 'accepted' && stage.after.startsWith(' by')) continue;
    said.push(retires && PARTLY.test(`${clause} ${clauses[i + 1] ?? ''}`) ? 'accepted' : stage.standing);
    if (/\bbecause\b/i.test(clause)) break;
  }
  return latest(said) ?? 'unknown';
}

/** A line that stands in the midst of prose is a step only if it is hardly more than that. */
function isStep(line: string): boolean {
  const stage = stageOf(
    withoutDates(line)
      .replaceAll('*', '')
      .replace(/^\P{L}+(?:x\] )?/iu, '')
      .replace(LEAD_IN, ''),
  );
  return !stage || ENDS_STEP.test(stage.after) || /^\s*[^\p{L}\s]/u.test(stage.after);
}

/** The status that some lines add up to: the newest of a dated history, else the latest stage that they name. */
export function readStatus(lines: readonly string[]): Status | undefined {
  const steps = lines.flatMap((words, i) => {
    const standing = i === 0 || isStep(words) ? readStep(words) : undefined;
    return standing ? { standing, words, date: dateIn(words.replace(LINK, '')) ?? '' } : [];
  });
  const known = steps.filter(({ standing }) => standing !== 'unknown');
  const isTerse = (words: string): boolean => (withoutDates(words).match(/\p{L}+/gu)?.length ?? 0) <= 3;
  const history = steps.filter(({ date, standing, words }) => date && (standing !== 'unknown' || isTerse(words)));
  const newest = history
    .map(({ date }) => date)
    .sort()
    .at(-1);
  const current = [...known.filter(({ date }) => !date), ...history.filter(({ date }) => date === newest)];
  const standing = latest(current.map((step) => step.standing));
  const [first] = steps;
  // Whatever follows a status that is not understood cannot make it an accepted one.
  const doubt =
    current.find((step) => step.standing === 'unknown') ??
    (first?.standing === 'unknown' && !first.date ? first : undefined);
  if (doubt && (standing === undefined || standing === 'accepted')) return doubt;
  return current.find((step) => step.standing === standing) ?? first;
}

/** What a record's statuses in several places add up to. Only its end outranks a disagreement. */
export function reconcile(statuses: readonly Status[]): Status | undefined {
  const standing = latest(statuses.map((status) => status.standing));
  const own = statuses.find((status) => status.standing === standing);
  const other = statuses.find((status) => status !== own && status.standing !== standing);
  if (!own || !other || standing !== 'accepted') return own ?? statuses[0];
  return { standing: 'unknown', words: `${own.words} / ${other.words}` };
}
