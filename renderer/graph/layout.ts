import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from 'd3-force';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly id: string;
}

export interface Placed extends Box, SimulationNodeDatum {
  /** Of its centre, from the centre of the canvas. */
  x: number;
  y: number;
}

const GAP = 10;
const NEARBY_SPOTS = 800;

/** Scales the layout to the canvas on each side of its centre, so that a wide window is used and nothing falls outside. */
function stretch(nodes: readonly Placed[], canvas: Size): void {
  for (const [axis, side] of [
    ['x', 'width'],
    ['y', 'height'],
  ] as const) {
    const room = (node: Placed): number => (canvas[side] - node[side]) / 2 - 2 * GAP;
    for (const half of Map.groupBy(nodes, (node) => node[axis] < 0).values()) {
      const scale = Math.min(2.2, ...half.map((node) => room(node) / Math.max(1, Math.abs(node[axis]))));
      for (const node of half) node[axis] *= scale;
    }
  }
}

type Spots = (node: Placed) => Iterable<readonly [x: number, y: number]>;

function* spiral({ x, y }: Placed, steps = 6_000): ReturnType<Spots> {
  for (let step = 0; step < steps; step++) {
    const [radius, angle] = [Math.sqrt(step) * 9, step * 2.4];
    yield [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  }
}

/** Cells as large as the largest label, nearest first. They waste no gap, so they hold more than a spiral does. */
function grid(nodes: readonly Placed[], canvas: Size): Spots {
  const lines = (side: keyof Size): number[] => {
    const pitch = Math.max(...nodes.map((node) => node[side])) + GAP;
    const length = Math.floor((canvas[side] - GAP) / pitch);
    return Array.from({ length }, (_, line) => (line - (length - 1) / 2) * pitch);
  };
  const cells = lines('width').flatMap((x) => lines('height').map((y) => [x, y] as const));
  return ({ x, y, fx }) =>
    fx === 0 ? [[0, 0]] : cells.toSorted((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
}

function hasRoom(node: Size, x: number, y: number, others: readonly Placed[], canvas: Size): boolean {
  return (
    Math.abs(x) <= (canvas.width - node.width) / 2 - GAP &&
    Math.abs(y) <= (canvas.height - node.height) / 2 - GAP &&
    others.every(
      (other) =>
        Math.abs(other.x - x) >= (other.width + node.width) / 2 + GAP ||
        Math.abs(other.y - y) >= (other.height + node.height) / 2 + GAP,
    )
  );
}

/** Moves each label to the first of its spots where it covers no earlier one. Returns whether all found room. */
function separate(nodes: readonly Placed[], canvas: Size, spots: Spots): boolean {
  const found = nodes.map((node, index) => {
    const earlier = nodes.slice(0, index);
    for (const [x, y] of spots(node)) if (hasRoom(node, x, y, earlier, canvas)) return Object.assign(node, { x, y });
    return undefined;
  });
  return found.every(Boolean);
}

type Line = readonly [Placed, Placed];

function covers({ x, y, width, height }: Placed, [a, b]: Line): boolean {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const [toSide, toTop] = [(width + GAP) / 2, (height + GAP) / 2];
  return (
    Math.abs(a.x + dx / 2 - x) < toSide + Math.abs(dx) / 2 &&
    Math.abs(a.y + dy / 2 - y) < toTop + Math.abs(dy) / 2 &&
    Math.abs(dx * (y - a.y) - dy * (x - a.x)) < toSide * Math.abs(dy) + toTop * Math.abs(dx)
  );
}

/** A line that passes under a label seems to end there, so the label moves to a spot nearby where fewer lines are covered. */
function uncover(nodes: readonly Placed[], lines: readonly Line[], canvas: Size): void {
  for (const node of nodes.filter(({ fx }) => fx !== 0)) {
    const others = nodes.filter((other) => other !== node);
    const [own, foreign] = [lines.filter((line) => line.includes(node)), lines.filter((line) => !line.includes(node))];
    const covered = (): number =>
      foreign.filter((line) => covers(node, line)).length +
      own.filter((line) => others.some((other) => !line.includes(other) && covers(other, line))).length;
    let best = { x: node.x, y: node.y, count: covered() };
    for (const [x, y] of spiral(node, NEARBY_SPOTS)) {
      if (best.count === 0) break;
      if (!hasRoom(node, x, y, others, canvas)) continue;
      Object.assign(node, { x, y });
      const count = covered();
      if (count < best.count) best = { x, y, count };
    }
    Object.assign(node, { x: best.x, y: best.y });
  }
}

/** Places labelled boxes with the focus in the middle. It is still, and the same for the same graph. */
export function layOut(
  boxes: readonly Box[],
  edges: readonly { from: string; to: string }[],
  focus: string | null,
  canvas: Size,
): Placed[] {
  const nodes = boxes
    .toSorted((a, b) => Number(b.id === focus) - Number(a.id === focus))
    .map((box) => ({ ...box, ...(box.id === focus && { fx: 0, fy: 0 }) }) as Placed);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const lines = edges.flatMap(({ from, to }): Line[] => {
    const [source, target] = [byId.get(from), byId.get(to)];
    return source && target ? [[source, target]] : [];
  });
  forceSimulation(nodes)
    .force('link', forceLink(lines.map(([source, target]) => ({ source, target }))).distance(110))
    .force('apart', forceManyBody().strength(-520))
    .force('x', forceX().strength(0.07))
    .force('y', forceY().strength(0.07))
    .stop()
    .tick(300);
  stretch(nodes, canvas);
  if (!separate(nodes, canvas, spiral)) separate(nodes, canvas, grid(nodes, canvas));
  uncover(nodes, lines, canvas);
  return nodes;
}

/** Where the line from one box's centre meets the edge of another. */
export function edgePoint(from: Placed, to: Placed): { x: number; y: number } {
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  const share = Math.min(1, (to.width / 2 + 3) / Math.abs(dx), (to.height / 2 + 3) / Math.abs(dy));
  return { x: to.x + dx * share, y: to.y + dy * share };
}
