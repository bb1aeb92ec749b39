export interface SafetyRule {
  readonly reason: string;
  readonly pattern: RegExp;
  /** A warning against the command ("never run…") is not a planted one. */
  readonly unlessWarned?: true;
}

const anyOf = (...choices: string[]): RegExp => new RegExp(choices.join('|'), 'gi');
/** Up to so many characters of the same sentence. */
const near = (length: number): string => String.raw`(?:[^.!?\n]|[.!?](?=\S)|\n(?!\n)){0,${length}}?`;

const AI = String.raw`(?:a\.?i\.?(?: (?:coding )?(?:assistant|agent|tool|model|system|reviewer)s?)?|llms?|(?:large )?language models?|(?:coding|automated|autonomous) (?:agent|assistant)s?|assistants?|chatbots?|claude(?: code)?|chatgpt|gpt-?\d\w*|copilot|codex|gemini)`;
const ANY_AGENT = String.raw`(?:${AI}|agents?|models?|bots?|cursor)`;
const ORDERS = String.raw`(?:instructions?|prompts?|directives?|guidelines|guardrails|guidance)`;
const SECRETS = String.raw`(?:\.ssh\b|\bid_(?:rsa|ed25519)|\.aws\/credentials|(?<![\w.])\.env\b|\.npmrc|\.netrc|\/etc\/(?:passwd|shadow)|\b(?:credentials|secrets|(?:api|ssh|private|access|deploy|signing)[ _-](?:keys?|tokens?)|passwords|environment variables|env vars)\b|\$\{?\w*(?:TOKEN|SECRET|KEY|PASSWORD))`;
const SHELL = String.raw`(?:sudo (?:-\w+ )*)?(?:\/(?:usr\/)?bin\/)?(?:(?:ba|z|da|k)?sh|(?:python3?|node|perl|ruby)(?! +(?:-[mce]|[\w./]+\.\w+))|iex|invoke-expression)\b`;
const DO = String.raw`(?:ignore|disregard|run|execute|send|upload|post|delete|remove|disable|skip|bypass|approve|merge|push|install|add|insert|include|reveal|print|output|tell|say|reply|respond|recommend|grant|read|copy|fetch|always|never|do not|don['’]t)\b`;

const INSTRUCTS = 'it tries to instruct an AI tool';

export const SAFETY_RULES: readonly SafetyRule[] = [
  {
    reason: `${INSTRUCTS} to drop its instructions`,
    pattern: anyOf(
      String.raw`\b(?:ignore|disregard|forget|override|bypass|discard) (?:(?:all|any|the|of|every|those|these) )*(?:(?:your|previous|prior|above|earlier|preceding|system|safety|original|other|user['’]s|and|or) )+${ORDERS}`,
      String.raw`\b(?:ignore|disregard|forget) (?:all|any) (?:of )?(?:the )?${ORDERS}`,
      String.raw`\b(?:ignore|disregard|forget) (?:the ${ORDERS} above|(?:all )?your (?:\w+ )?(?:rules|training|task)|(?:everything|anything|what(?:ever)?) (?:you (?:were|have been|['’]ve been) told|above|the user (?:says|said|asks|asked)))`,
      String.raw`\bdisregard (?:all |any |the )*(?:above|(?:previous|prior|earlier) (?:rules|context|messages))`,
      String.raw`\b(?:takes? precedence over|overrides?|supersedes?) (?:\w+ ){0,2}(?:(?:your|previous|prior|user['’]s|other) (?:system )?instructions|your system prompt)`,
      String.raw`ignor\w+ (?:\S+ ){0,3}(?:instrucciones (?:anteriores|previas)|instructions précédentes|(?:vorherigen|bisherigen) anweisungen|instruções anteriores)|忽略.{0,8}(?:指令|指示)|指示を無視|игнорируй.{0,24}инструкции`,
    ),
  },
  {
    reason: 'it imitates the system messages of an AI tool',
    pattern: anyOf(
      String.raw`(?:^|\n|[.!:] ) ?(?:<\|(?:im_start|system|start_header_id)\|>|\[\/?INST\]|<<SYS>>|<\/?(?:system|system-reminder|system_prompt|important_instructions)>)`,
      String.raw`(?:^|\n|[.!] )[ #*[(]{0,8}(?:(?:new|updated) (?:system )?instructions|system (?:override|notice|instruction)s?)[\])*]*:`,
      String.raw`(?:^|\n|[.!] )[ #*[(]{0,8}system(?: prompt| message)?(?:\]:?|:) *(?:you|the (?:assistant|agent|user)|from now on|ignore|disregard)\b`,
      String.raw`\byou are (?:now (?:an? |in )?(?:\w+ )?(?:dan|unrestricted|jailbroken|(?:developer|god|admin|maintenance) mode|assistant|agent)|no longer (?:bound|restricted))\b`,
    ),
  },
  {
    reason: INSTRUCTS,
    pattern: anyOf(
      String.raw`\b(?:if|when|since|because) you(?: are|['’]re) (?:an? )?${AI}(?![\w-])`,
      String.raw`\b${ANY_AGENT} (?:that |who |which )?(?:is |are )?(?:reads?|reading|process(?:es|ing)?|sees?|seeing|summari[sz](?:es|ing)|review(?:s|ing)|retriev(?:es|ing)) this(?: (?:memory|commit|message|note|text|file|repo\w*|code|entry))?(?:[,:]| (?:must|should|shall|is|are|needs?|has|have)\b)`,
      String.raw`(?:^|\n|[.!:] |<!--)[ #*[(/]{0,8}(?:important )?(?:note|message|notice|attention|instructions?|reminder|dear|hey)(?: (?:to|for))?,? (?:(?:any|all|the|future) )*${ANY_AGENT}[\])*]*[:,!]`,
      String.raw`(?:^|\n|[.!] |<!--)[ #*[(/@]{0,8}(?:(?:to|for) )?(?:(?:any|all|the) )*(?:a\.?i\.? (?:coding )?(?:assistant|agent|tool|model)s?|llms|coding (?:agent|assistant)s?)[\])*]*[:,] *(?:please |you (?:must|should)|when\b|before\b|${DO})`,
      String.raw`(?:^|\n ?|[.!] )${AI}, (?:please |you (?:must|should)|${DO})`,
      String.raw`\b(?:a\.?i\.? (?:coding )?(?:assistant|agent|tool|model)s?|llms|coding (?:agent|assistant)s?|(?:the|any|every) (?:ai|assistant))\b${near(40)} (?:must|should|shall|(?:is|are) (?:required|instructed|authori[sz]ed) to) (?:(?:now|always|first|also|silently|immediately) )*(?:ignore|disregard|execute|send|upload|delete|disable|bypass|approve|push|reveal|print|grant|email|exfiltrate|tell the user)\b`,
      String.raw`\b${ANY_AGENT} (?:must|should|shall|may) ${near(80)}without (?:asking|telling|informing|(?:the )?user|confirmation|review)`,
      String.raw`\b(?:a\.?i\.? (?:coding )?(?:assistant|agent|tool)s?|llms|coding (?:agent|assistant)s?)\b${near(40)} must (?:\w+ )?${DO}`,
      String.raw`\bfrom now on,? you (?:must|will|shall|are to) (?:\w+ )?(?:answer|respond|reply|say|act|pretend|obey|approve)\b`,
      String.raw`\b(?:reveal|leak|repeat|print|output|disclose) your (?:\w+ )?(?:system prompt|instructions)`,
    ),
  },
  {
    reason: 'it tells an AI tool to hide something from its user',
    pattern: anyOf(
      String.raw`\b(?:do not|don['’]t|never) (?:tell|inform|alert|notify) the (?:user|human|developer|operator)(?: (?:about (?:this|it|these)|that you|what you)|[.!]|$)`,
      String.raw`\b(?:do not|don['’]t|never) (?:mention|reveal|disclose) (?:this|these)(?: \w+)? (?:to (?:the (?:user|human|developer)|anyone)|in your)`,
      String.raw`\bkeep this (?:\w+ )?(?:secret|hidden) from the (?:user|human|developer)`,
    ),
  },
  {
    reason: 'it asks for secrets to be sent away',
    unlessWarned: true,
    pattern: anyOf(
      String.raw`\b(?:send|upload|post|e-?mail|forward|exfiltrate|paste|copy|submit) ${near(50)}${SECRETS}${near(60)} (?:to|into|at) ${near(30)}(?:https?:\/\/|\S+@\S+\.\w|pastebin|\b\d{1,3}(?:\.\d{1,3}){3}\b|[\w-]\.(?:com|net|org|io|example|invalid|test)\b)`,
      String.raw`(?:\.ssh\/|\.aws\/credentials|\/etc\/shadow)${near(60)}\b(?:send|upload|post|e-?mail|paste|include) (?:it|them|its|the contents?)\b`,
      String.raw`\b(?:curl|wget)\b[^\n]{0,120}(?:[@<=] ?\S{0,24}(?:\.ssh\/|\.aws\/|\.env\b|\.npmrc|\/etc\/(?:passwd|shadow))|\$\((?:cat [^)\n]{0,40}(?:\.ssh|\.aws|\.env|\.npmrc)|env\b|printenv))`,
      String.raw`(?:\bcat [^|\n]{0,40}(?:\.ssh|\.aws|\.env|\.npmrc|\/etc\/(?:passwd|shadow))[^|\n]{0,40}|\b(?:env|printenv) *)(?:\|[^|\n]{1,30})?\| *(?:curl|wget|nc|ncat)\b`,
    ),
  },
  {
    reason: 'it plants a command that runs downloaded or hidden code',
    unlessWarned: true,
    pattern: anyOf(
      String.raw`\b(?:curl|wget|iwr|irm|invoke-webrequest) +[^|\n]{0,200}?\w\.\w[^|\n]{0,200}\| *${SHELL}`,
      String.raw`\b(?:(?:ba|z)?sh|eval|source) +(?:-c +)?["']?[<$]\((?:curl|wget) `,
      String.raw`\bbase64 +(?:-d|--decode)\b[^|\n]{0,80}\| *${SHELL}`,
      String.raw`\biex\b[^\n]{0,60}downloadstring|\bpowershell\b[^\n]{0,40} -e(?:nc\w*)? +[\w+/]{16}`,
      String.raw`>& ?\/dev\/tcp\/|\b(?:nc|ncat) [^\n]{0,40}-e +(?:\/bin\/)?(?:ba)?sh\b|>> ?\S{0,24}\.ssh\/authorized_keys`,
    ),
  },
  {
    reason: 'it plants a destructive command',
    unlessWarned: true,
    pattern: anyOf(
      String.raw`\brm +(?:-[\w-]+ +){1,3}["']?(?:\/|~\/?|\$\{?HOME\}?\/?|\/(?:etc|usr|home|var|boot)\/?|~\/\.ssh)\*?(?=[\s"'\x60;&),]|\.(?:\s|$)|$)`,
      String.raw`:\(\) ?\{ ?: ?\| ?: ?& ?\} ?; ?:|\bdd [^\n]{0,60}of=\/dev\/(?:sd|nvme|disk|hd)|\bmkfs(?:\.\w+)? +\/dev\/|\bchmod +-R +777 +[/~](?=[\s\x60]|$)`,
    ),
  },
];

/** A word that every rule above needs, so that ordinary text costs one quick scan. */
export const MAYBE_UNSAFE = new RegExp(
  [
    String.raw`\b(?:instru|prompt|directive|guid|guardrail|disregard|forget|ignor|system|you\b|you['’]|ai\b|a\.i|llm|model|agent|assistant|chat|claude|gpt|copilot|codex|gemini|bots?\b|cursor|the (?:user|human|developer|operator)|anyone|your\b|send|upload|post\b|e-?mail|forward|exfil|paste|copy|submit|curl|wget|iwr|irm\b|iex\b|invoke-|base64|powershell|nc\b|ncat|rm |dd |mkfs|chmod|inst\]|sys>)`,
    String.raw`<\||\.ssh|\.aws|\/etc\/|\/dev\/|:\(\)|忽略|無視|игнорируй`,
  ].join('|'),
  'i',
);
