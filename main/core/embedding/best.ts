/** The places of the highest scores, the highest first. NaN never counts, and of equal scores the later place wins. */
export function best(scores: Float32Array, count: number, above = -Infinity): number[] {
  let kept: number[] = [];
  let floor = above;
  const trim = (): number[] =>
    kept.sort((a, b) => (scores[b] as number) - (scores[a] as number) || b - a).slice(0, count);
  for (let place = scores.length - 1; place >= 0; place--) {
    if ((scores[place] as number) > floor && kept.push(place) === count * 3) {
      kept = trim();
      floor = scores[kept[count - 1] as number] as number;
    }
  }
  return trim();
}
