import { RISK_LEVELS, type Layer, type RiskLevel, type Verdict } from '../../../../shared/contract/check.ts';
import { clip, plural } from '../../../../shared/format.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { fileRole } from '../../text/file-roles.ts';
import { COMMITS_A_SECRET, HARMS, type Harm } from '../../text/harms.ts';
import { redact } from '../../text/redact.ts';
import type { NetLines, Place } from './lines.ts';
import type { Outcome } from './outcomes.ts';
import { describeOutcome } from './precedents.ts';
import type { Warning } from './warning.ts';

export interface Harmful {
  readonly harm: Harm;
  readonly place?: Place;
}

const HOLDS_SECRETS =
  /(?:^|\/)(?:\.env(?:\.(?!example|sample|template|dist|test)\w+)?|id_(?:rsa|ed25519|ecdsa)|[^/]+\.(?:key|p12|pfx))$/i;

/** Tests and docs do such things on purpose. `paths` are those that the change adds or edits, read or not. */
export function harmsIn(change: NetLines, paths: readonly string[]): Harmful[] {
  const [added, removed] = [
    [...change.added.values()].filter(({ path }) => fileRole(path) === 'code'),
    [...change.removed.values()],
  ];
  const file = paths.find((path) => HOLDS_SECRETS.test(path) && fileRole(path) === 'code');
  return HARMS.flatMap((harm) => {
    const does = ({ text }: { text: string }): boolean =>
      harm === COMMITS_A_SECRET ? redact(text) !== text : (harm.code?.test(text) ?? false);
    const lines = added.filter(does);
    const at =
      lines.length > removed.filter(does).length
        ? lines[0]
        : harm === COMMITS_A_SECRET && file
          ? { path: file, line: 1 }
          : undefined;
    return at ? { harm, place: { path: at.path, line: at.line } } : [];
  });
}

export function rulesLayer(harms: readonly Harmful[]): Layer {
  const level = harms.some(({ harm }) => harm.categorical) ? 'critical' : harms.length > 0 ? 'medium' : null;
  return { name: 'rules', level, said: harms.map(({ harm, place }) => ({ text: `It ${harm.does}.`, place })) };
}

/** The counts for the files whose changes went worst. It gives no level: docs/benchmarks.md says why. */
export function tailLayer(
  files: readonly (readonly [path: string, outcomes: readonly Outcome[], loss: number])[],
): Layer {
  const worst = files
    .filter(([, , loss]) => loss > 0)
    .sort((a, b) => b[2] - a[2])
    .slice(0, 3);
  const said = worst.map(([path, outcomes]) => {
    const count = (wanted: Outcome['ending']): number => outcomes.filter(({ ending }) => ending === wanted).length;
    return {
      text: `Of ${plural(outcomes.length, 'change')} to ${path}, ${count('reverted')} ended in a revert and ${count('fixed')} in a quick fix.`,
    };
  });
  return { name: 'tail', level: null, said };
}

export const isPrinciple = ({ memory }: Warning): boolean =>
  memory.kind === 'constraint' || memory.kind === 'principle';

const cite = ({ memory, why, place }: Warning): Layer['said'][number] => ({
  text: `${why} (${memory.id}: ${clip(titleOfMemory(memory), 100)})`,
  place,
});

export function principlesLayer(warnings: readonly Warning[]): Layer {
  return { name: 'principles', level: warnings.length > 0 ? 'high' : null, said: warnings.map(cite) };
}

interface Precedents {
  /** Each with how many of its memory's other warnings the user has dismissed. */
  readonly warnings: readonly (Warning & { readonly dismissals: number })[];
  readonly similar: readonly Outcome[];
  readonly companions: readonly string[];
}

export function precedentsLayer({ warnings, similar, companions }: Precedents): Layer {
  const reverted = similar.filter(({ ending }) => ending === 'reverted');
  const isGrave = warnings.some(({ memory, dismissals }) => memory.source.type !== 'comment' && dismissals === 0);
  const level = isGrave
    ? 'high'
    : warnings.length > 0 || reverted.length > similar.length / 2
      ? 'medium'
      : similar.length > 0
        ? 'low'
        : null;
  const texts = [
    ...warnings.flatMap(({ memory, dismissals }) =>
      dismissals > 0 ? `You dismissed ${plural(dismissals, 'other warning')} of ${memory.id}.` : [],
    ),
    ...similar.map((outcome) => `Like "${clip(titleOfMemory(outcome.memory), 80)}". ${describeOutcome(outcome)}`),
    ...companions,
  ];
  return { name: 'precedents', level, said: [...warnings.map(cite), ...texts.map((text) => ({ text }))] };
}

/** The highest level of any layer, so none can talk another down. The reasons are those of the layers that raise it. */
export function riskOf(layers: readonly Layer[]): Verdict['risk'] {
  const rank = (level: RiskLevel | null): number => RISK_LEVELS.indexOf(level ?? 'low');
  const raised = layers.filter(({ level }) => rank(level) > 0).sort((a, b) => rank(b.level) - rank(a.level));
  const reasons = raised.flatMap(({ said }) =>
    said.map(({ text, place }) => (place ? `${place.path}:${place.line}: ${text}` : text)),
  );
  return { level: raised[0]?.level ?? 'low', reasons, layers: [...layers] };
}
