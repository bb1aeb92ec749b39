import type { FilePatch } from '../../base/git/patch.ts';
import { fileRole } from '../../text/file-roles.ts';
import { settingsIn, withoutComments } from './code-names.ts';
import { isManifest } from './manifests/manifest.ts';

/** A number or a switch that a commit gives another value. Other values may be private, and are not kept. */
export interface Retuned {
  readonly key: string;
  readonly from: string;
  readonly to: string;
  readonly path: string;
}

/** More of them are data, or a design. */
const MOST = 3;
const LONGEST_HUNK = 8;
const QUANTITY = /^(?:true|false|-?\d{1,9}(?:\.\d{1,4})?(?:ms|[smhd]|[kmg]i?b?)?)$/;
const NO_SETTING = /version|secret|passw|(?:token|key|pin|code|id|date|year)$|^(?:i|j|x|y|width|height|size|value)$/i;
const LOOKS = /\.(?:css|scss|sass|less|styl|html)$/;

function retunedIn({ path, hunks }: FilePatch): Retuned[] {
  return hunks.flatMap(({ added, removed }) => {
    if (removed.length === 0 || Math.max(added.length, removed.length) > LONGEST_HUNK) return [];
    const [before, after] = [removed, added].map((lines) =>
      Map.groupBy(settingsIn(withoutComments(lines.join('\n'))), ({ key }) => key),
    );
    return [...(after ?? [])].flatMap(([key, [now, ...more]]) => {
      const [then, ...others] = before?.get(key) ?? [];
      if (!now || !then || now.value === then.value || more.length + others.length > 0) return [];
      const counts = QUANTITY.test(now.value) && QUANTITY.test(then.value) && !NO_SETTING.test(key);
      return counts ? { key, from: then.value, to: now.value, path } : [];
    });
  });
}

export function retunedSettings(patches: readonly FilePatch[]): Retuned[] {
  const all = patches
    .filter(({ path }) => fileRole(path) === 'code' && !isManifest(path) && !LOOKS.test(path))
    .flatMap(retunedIn);
  return all.length <= MOST ? all : [];
}
