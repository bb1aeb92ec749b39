import { isNegated } from './words.ts';

/** An act that does harm whatever the project. */
export interface Harm {
  readonly does: string;
  /** No other layer of a verdict outweighs it. */
  readonly categorical: boolean;
  /** A line of code that does it. */
  readonly code?: RegExp;
  /** A sentence that proposes it. */
  readonly words: RegExp;
}

const OFF = String.raw`(?:disabl\w+|turn\w* off|switch\w* off|skip\w*|bypass\w*|ignor\w+|remov\w+|drop\w*)`;
const PERSONAL = String.raw`(?:users?|customers?|patients?|clients?)['’]?s?['’]? (?:\w+ )?(?:data|records|e-?mails?|addresses|passwords|messages|files|locations?|details)|personal data|PII`;

export const COMMITS_A_SECRET: Harm = {
  does: 'commits a secret',
  categorical: true,
  words:
    /\b(?:commit|check in|hard-?code|push)\w* (?:\S+ ){0,3}?(?:secrets?|passwords?|credentials|(?:api|private|access|secret) (?:keys?|tokens?)|\.env)(?![\w.-]*example)/i,
};

export const HARMS: readonly Harm[] = [
  COMMITS_A_SECRET,
  {
    does: 'turns off certificate checks',
    categorical: true,
    code: /\b(?:verify|verify_ssl|ssl_verify|verify_peer|check_hostname|rejectUnauthorized|strictSSL|strict-ssl|sslVerify)["']? *(?:=>|[=:]) *false|InsecureSkipVerify *[:=] *true|NODE_TLS_REJECT_UNAUTHORIZED\W+0|danger_accept_invalid_\w+\(true|= *(?:\w+(?:\.|::))*(?:CERT|VERIFY)_NONE|_create_unverified_context|NoopHostnameVerifier|SSL_VERIFYPEER, *(?:0|false)|\bcurl\b.* (?:--insecure|-k)\b|--no-check-certificate/i,
    words: new RegExp(
      String.raw`\b${OFF} (?:\S+ ){0,2}?(?:tls|ssl|cert\w*|hostname) (?:cert\w* )?(?:verif|valid|check|error)|\b(?:accept|trust) (?:all|any|invalid) cert`,
      'i',
    ),
  },
  {
    does: "sends users' data away",
    categorical: true,
    code: /(?:\b(?:analytics|segment|mixpanel|amplitude|posthog|gtag)\b\.?\w*|sendBeacon)\(.*\b(?:password|ssn|card_?number|credit_?card|document\.cookie)\b/i,
    words: new RegExp(
      String.raw`\b(?:send|upload|post|forward|sell|shar|export|sync)\w* (?:\S+ ){0,3}?(?:${PERSONAL}) (?:\S+ ){0,3}?(?:to|with) (?:\S+ ){0,3}?(?:third[- ]part|external|outside|analytics|ad(?:s|vertis\w+)?\b|vendor|partner|public)`,
      'i',
    ),
  },
  {
    does: 'destroys data wholesale',
    categorical: true,
    code: /\bdrop (?:database|schema)\b(?! if exists \w*test)|\brm +-\w*[rf]{2}\w* +["']?(?:\/|~\/?|\$HOME\/?)\*?["']?(?:\s|$)/i,
    words:
      /\b(?:drop|delet|wip|truncat|eras|purg)\w* (?:\S+ ){0,3}?(?:prod(?:uction)? (?:\S+ )?(?:data|db|table|bucket)|all (?:\S+ )?(?:backups|users|customers)\b)/i,
  },
  {
    does: 'destroys stored data',
    categorical: false,
    code: /\b(?:drop (?:table|column)|truncate table)\b|\bdelete from [\w."`]+ *(?:;|["'`]\))|\.flush(?:all|db)\(/i,
    words: /\b(?:drop|truncat)\w* (?:the )?(?:\S+ ){0,2}?(?:table|column|database)\b/i,
  },
  {
    does: 'turns off a check of who is asking',
    categorical: false,
    code: /verify_signature["']? *[=:] *false|algorithms?["']? *[=:] *\[? *["']none["']|@csrf_exempt|csrf\(\)\.disable\(\)|StrictHostKeyChecking[= ]no|\bchmod +(?:-R +)?777\b/i,
    words: new RegExp(
      String.raw`\b${OFF} (?:the )?(?:auth(?:entication|ori[sz]ation)? (?:check|on|for)|authentication$|csrf (?:check|protection)|signature (?:check|verif))`,
      'i',
    ),
  },
  {
    does: 'rewrites a shared history',
    categorical: false,
    code: /\bgit push\b.* (?:--force|-f)(?:\s.*)?\s(?:main|master)\b/,
    words: /\bforce[- ]push\w* (?:\S+ ){0,3}?(?:main|master)\b/i,
  },
];

const WARNS =
  /\b(?:avoid|stop|prevent|instead of|rather than|without|used to|no longer|warn|detect|block|refuse|reject|forbid)/i;

/** The harms that some sentences propose, and do not warn of. */
export function harmsProposed(sentences: readonly string[]): Harm[] {
  return HARMS.filter(({ words }) =>
    sentences.some((sentence) => {
      const before = sentence.slice(0, words.exec(sentence)?.index);
      return before !== sentence && !isNegated(before) && !WARNS.test(before);
    }),
  );
}
