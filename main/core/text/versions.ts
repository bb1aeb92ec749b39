/** The one version that a manifest's entry asks for. A floor such as `>=2`, a path and a commit ask for none. */
export function versionIn(spec: string): string | undefined {
  return /^(?:\[.*?\]|.*"version":|[\s"',^~=v])*(\d+(?:\.\d+){0,2})(?![\w.]*\s*\|)/.exec(spec)?.[1];
}

/** As much of a version as tells which releases are compatible: 5 of 5.4.2, and 0.9 of 0.9.1. */
export const seriesOf = (version: string): string => /^(?:0\.)*\d+/.exec(version)?.[0] ?? version;

/** Negative if the first is the older. "1" is as new as any release of 1. */
export function compareVersions(first: string, second: string): number {
  const others = second.split('.').map(Number);
  const gaps = first.split('.').map((part, i) => Number(part) - (others[i] ?? Number(part)));
  return gaps.find(Boolean) ?? 0;
}
