export interface SecretRule {
  readonly family: string;
  /** Where only part of the match is secret, that part is the last group. */
  readonly pattern: RegExp;
  /** A further test of the secret part, for shapes that ordinary code has too. */
  readonly accept?: (value: string, match: string) => boolean;
}

// Every repeat is bounded or follows a fixed prefix and cannot fail afterwards, which keeps redaction linear.
const VENDOR_TOKENS: Readonly<Record<string, RegExp>> = {
  'aws-key': /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/,
  'google-key': /AIza[\w-]{30,}/,
  'google-oauth': /(?:ya29\.|GOCSPX-)[\w-]{20,}/,
  'github-token': /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{22,}/,
  'gitlab-token': /gl(?:pat|ptt|rt|dt)-[\w-]{20,}/,
  'slack-token': /(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}/,
  'slack-webhook': /hooks\.slack\.com\/(?:services|workflows|triggers)\/[\w/]{20,}/,
  'discord-webhook': /discord(?:app)?\.com\/api\/webhooks\/\d{5,30}\/[\w-]{20,}/,
  'stripe-key': /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9+/]{20,}/,
  'anthropic-key': /sk-ant-[\w-]{20,}/,
  'openai-key': /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{20,}|sk-[A-Za-z0-9]{20,}/,
  'huggingface-token': /hf_[A-Za-z0-9]{30,}/,
  'groq-key': /gsk_[A-Za-z0-9]{40,}/,
  'npm-token': /npm_[A-Za-z0-9]{30,}/,
  'pypi-token': /pypi-Ag[\w-]{30,}/,
  'rubygems-key': /rubygems_[a-f0-9]{40,}/,
  'docker-token': /dckr_pat_[\w-]{20,}/,
  'sendgrid-key': /SG\.[\w-]{16,32}\.[\w-]{16,}/,
  'mailgun-key': /key-[a-f0-9]{32}\b/,
  'mailchimp-key': /[a-f0-9]{32}-us\d{1,2}\b/,
  'twilio-key': /SK[a-f0-9]{32}\b/,
  'shopify-token': /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}/,
  'square-token': /sq0(?:atp|csp)-[\w-]{22,}/,
  'digitalocean-token': /do[opr]_v1_[a-f0-9]{40,}/,
  'linear-key': /lin_api_[A-Za-z0-9]{30,}/,
  'notion-token': /(?:ntn|secret)_[A-Za-z0-9]{40,}/,
  'atlassian-token': /ATATT3[\w=-]{30,}/,
  'databricks-token': /dapi[a-f0-9]{32}/,
  'grafana-token': /gl(?:sa|c)_[\w+/=]{32,}/,
  'vault-token': /hv[sbr]\.[\w-]{24,}/,
  'supabase-token': /sbp_[a-f0-9]{40}|sb_secret_[\w-]{20,}/,
  'telegram-token': /\d{8,10}:AA[\w-]{30,}/,
  'age-key': /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  jwt: /(?<!-)eyJ[\w-]{8,512}\.[\w-]{8,}(?:\.[\w-]*)?/,
};

const PLACEHOLDER = /^(?:[$<{%[(]|(.)\1+$|(?:true|false|null|none|nil|undefined|required|optional|string|str)$)/i;
const CODE = /^[A-Za-z_]+(?:[\w$]*(?:\.|::|->)[A-Za-z_$][\w$]*)+$|^[\w.$]+[([<]/;

/** Tells a literal secret from the code and prose that also follow `password =`. */
function isLiteralSecret(value: string, match: string): boolean {
  if (PLACEHOLDER.test(value) || CODE.test(value)) return false;
  const head = match.slice(0, -value.length);
  if (/ (?:is|was) $/.test(head) && /^[a-z]+\d*(?:-[a-z]+)+$/.test(value)) return false;
  const mixed = /[A-Za-z]/.test(value) && /[\d!@#%^*+]/.test(value);
  const random = value.length >= 16 && (value.match(/[a-z][A-Z]/g)?.length ?? 0) > value.length / 6;
  // A lexer's "token" is a word; a password may be any word.
  if (/token/i.test(head)) return value.length >= 8 && (mixed || random);
  const environment = /^[A-Z_-]+=$/.test(head) && !/^[A-Z_]+$/.test(value);
  return mixed || random || environment || /["']$/.test(head) || /^\d+$/.test(value);
}

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|pwd|[_-]pass|secret|token|credentials?|(?:api|access|secret|private|account|auth|signing|encryption|license|master)[_-]?key)(?:[_-](?:key|base|value|prod)){0,2}`;

export const SECRET_RULES: readonly SecretRule[] = [
  {
    family: 'private-key',
    // A block that is cut off before its end marker is secret as far as it looks like a key.
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[\s"'+,#*/>]|\\[nr]){0,40}(?:(?:Proc-Type|DEK-Info|Version): [^\n]{0,80}|[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/]{1,15}={0,2}(?=(?:\s|\\n){0,9}-----END))){0,400}(?:(?:[\s"'+,#*/>]|\\[nr]){0,40}-----END [A-Z0-9 ]{0,40}-----)?/g,
  },
  {
    // The middle of a key or certificate, as a diff shows it when one line changes.
    family: 'key-material',
    pattern: /^[ \t]{0,16}([A-Za-z0-9+/]{60,76}={0,2})\r?$/gm,
    accept: (value) => /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value),
  },
  ...Object.entries(VENDOR_TOKENS).map(([family, { source }]) => ({
    family,
    pattern: new RegExp(`\\b(?:${source})`, 'g'),
  })),
  {
    family: 'url-password',
    pattern: /:\/\/[^\s:@/]{0,128}:([^\s/]{1,256})(?=@[\w[])/g,
    accept: (value) => !PLACEHOLDER.test(value),
  },
  {
    family: 'authorization',
    pattern: /\b(?:[Bb]earer|Basic|Authorization: [Tt]oken) ([\w.~+/-]{12,}={0,2})/g,
    accept: (value) => /[\d=]/.test(value) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 2,
  },
  {
    family: 'secret',
    pattern: /--(?:password|token|api-key|secret) ([^\s"'`-][^\s"'`]{5,511})/g,
    accept: isLiteralSecret,
  },
  { family: 'signed-url', pattern: /[?&](?:sig|Signature|X-Amz-Signature)=([\w%+/=-]{16,})/g },
  {
    family: 'secret',
    pattern: new RegExp(String.raw`${SECRET_NAME}["']?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}["']([^"'\n]{4,512})`, 'gi'),
    accept: isLiteralSecret,
  },
  {
    family: 'secret',
    pattern: new RegExp(
      String.raw`${SECRET_NAME}["']?(?:[ \t]{0,20}(?::=|[:=])[ \t]{0,20}| (?:is|was) )([^\s"'\x60,;)&=:]{5,511}[^\s"'\x60,;)&:.]=*)`,
      'gi',
    ),
    accept: isLiteralSecret,
  },
];

/** One pass that clears nearly all text without running each rule. */
export const MAYBE_SECRET = new RegExp(
  [
    String.raw`\b(?:${Object.values(VENDOR_TOKENS)
      .map(({ source }) => source)
      .join('|')})`,
    String.raw`PRIVATE KEY|^[ \t]{0,16}[A-Za-z0-9+/]{60}|://[^\s:@/]{0,128}:|earer |Basic |ion: [Tt]oken|[?&]sig=|Signature=|--(?:password|token|api-key|secret) `,
  ].join('|'),
  'm',
);
export const MAYBE_ASSIGNMENT = new RegExp(String.raw`${SECRET_NAME}["']?[ \t]{0,20}(?:[:=]|is |was )`, 'i');
