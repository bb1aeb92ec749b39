import { distance } from 'fastest-levenshtein';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Range } from '../../base/git/blame.ts';
import { namesOfSymbol, type Definition } from '../../base/syntax/definition.ts';
import { definitionsIn } from '../../base/syntax/definitions.ts';

const fullName = ({ names }: Definition): string => names.join('.');

function unknownSymbol(path: string, symbol: string, all: readonly Definition[]): ContinuumError {
  const wanted = namesOfSymbol(symbol).at(-1)?.toLowerCase() ?? '';
  const gap = ({ names }: Definition): number => {
    const name = names.at(-1)?.toLowerCase() ?? '';
    return distance(name, wanted) * (name.includes(wanted) ? 0.1 : 1);
  };
  const nearest = [...new Set(all.toSorted((a, b) => gap(a) - gap(b)).map(fullName))].slice(0, 5);
  const remedy = nearest.length > 0 ? `Nearest: ${nearest.join(', ')}.` : 'Give its lines instead.';
  return new ContinuumError('not-found', `${path} defines no "${symbol}".`, remedy);
}

/** The lines of a symbol, with all its overloads. A bare name means the outermost definition that has it. */
export async function findSymbol(
  path: string,
  lines: readonly string[],
  symbol: string,
): Promise<{ ranges: Range[]; note?: string }> {
  const all = await definitionsIn(path, lines.join('\n'));
  const wanted = namesOfSymbol(symbol);
  const matches = all.filter(
    ({ names }) => wanted.length > 0 && wanted.every((name, i) => names.at(i - wanted.length) === name),
  );
  const [best] = matches.toSorted((a, b) => a.names.length - b.names.length);
  if (!best) throw unknownSymbol(path, symbol, all);
  const chosen = matches.filter((match) => fullName(match) === fullName(best));
  // A constructor has the name of its class, and is part of it.
  const others = new Set(
    matches.filter(({ first }) => !chosen.some((own) => first >= own.first && first <= own.last)).map(fullName),
  );
  return {
    ranges: chosen.map(({ first, last }) => [first, last]),
    note:
      others.size > 0
        ? `This is ${fullName(best)}. The file also has ${[...others].slice(0, 5).join(', ')}.`
        : undefined,
  };
}
