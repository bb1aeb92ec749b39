/** The files in which a project lays down its rules, each with the AI tools that load it by themselves. */
const RULE_FILES: readonly (readonly [file: RegExp, loadedBy?: RegExp])[] = [
  [/(?:^|\/)(?:CLAUDE(?:\.local)?\.md|\.claude\/rules\/.+\.md)$/i, /claude[- ]?code/i],
  [/(?:^|\/)AGENTS?\.md$/i, /codex|cursor|copilot|visual studio code|windsurf|zed|opencode|cline/i],
  [/(?:^|\/)GEMINI\.md$/i, /gemini/i],
  [/(?:^|\/)(?:\.cursorrules|\.cursor\/rules\/.+\.mdc?)$/i, /cursor/i],
  [/(?:^|\/)(?:\.windsurfrules|\.windsurf\/rules\/.+\.md)$/i, /windsurf/i],
  [/(?:^|\/)\.clinerules(?:\/.+\.md)?$/i, /cline/i],
  [/^\.github\/(?:copilot-instructions|instructions\/.+)\.md$/i, /copilot|visual studio code/i],
  [/^\.rules$/, /zed/i],
  [/(?:^|\/)(?:CONTRIBUTING|CONVENTIONS|HACKING|STYLE[-_]?GUIDE)(?:\.(?:md|rst|adoc|txt))?$/i],
];

export const isRuleFile = (path: string): boolean => RULE_FILES.some(([file]) => file.test(path));

/** A guide for contributors is mostly about the process. These are about the code. */
export const isForTools = (path: string): boolean => RULE_FILES.some(([file, loadedBy]) => loadedBy && file.test(path));

/** `client` is the name that a tool gives when it connects. */
export function isLoadedBy(client: string, path: string): boolean {
  return RULE_FILES.some(([file, loadedBy]) => file.test(path) && loadedBy?.test(client));
}

const ORDERS =
  /^\W*(?:(?:important|note|rule)\W+)?(?:we |you |please )?(?:never|do not|don['’]t|avoid|always|only|no \w+|(?:use|prefer) .+ (?:not|never|over|instead of|rather than) )\b|\b(?:must|may not|should(?: not|n['’]t| never| always)|not allowed|forbidden|banned)\b|[:;,—–-] (?:never|do not|don['’]t) /i;

/** Whether a sentence of such a file orders or forbids something. The others describe. */
export const givesOrder = (sentence: string): boolean => ORDERS.test(sentence);
