const BOT =
  /\[bot\]|^(?:dependabot|renovate|greenkeeper|pre-commit-ci|github-actions|snyk|semantic-release)\b|[-_ ]bot(?:@|$)/i;

export function isBot(name: string, email: string): boolean {
  return BOT.test(name) || BOT.test(email);
}
