/** The places of the highest scores, the highest first. NaN never counts, and of equal scores the later place wins. */
export function best(scores: Float32Array, count: number, above = -Infinity): number[] {
  const room = new Float32Array(count * 2);
  let kept: number[] = [];
  let floor = above;
  for (let place = scores.length - 1; place >= 0; place--) {
    if (!((scores[place] as number) > floor) || kept.push(place) < room.length) continue;
    // A typed array sorts without calling back, many times as fast.
    for (let i = 0; i < room.length; i++) room[i] = scores[kept[i] as number] as number;
    const least = room.sort()[count] as number;
    let ties = room.lastIndexOf(least) - count + 1;
    kept = kept.filter((other) => (scores[other] as number) > least || (scores[other] === least && ties-- > 0));
    floor = least;
  }
  return kept.sort((a, b) => (scores[b] as number) - (scores[a] as number) || b - a).slice(0, count);
}
