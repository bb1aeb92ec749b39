import { expect, test } from 'vitest';
import { layOut } from './layout.ts';

test.each([
  [12, { width: 400, height: 440 }, {}],
  [36, { width: 900, height: 700 }, {}],
  [11, { width: 390, height: 440 }, { width: 176, height: 42 }],
])('%i labels stay inside the canvas and never cover each other', (total, canvas, size) => {
  const boxes = Array.from({ length: total }, (_, i) => ({
    id: `n${i}`,
    width: 60 + ((i * 53) % 140),
    height: 28,
    ...size,
  }));
  const edges = boxes.slice(1).map(({ id }, i) => ({ from: i % 3 ? 'n5' : `n${i}`, to: id }));
  const placed = layOut(boxes, [...edges, { from: 'n1', to: 'absent' }], 'n5', canvas);

  expect(placed.find(({ id }) => id === 'n5')).toMatchObject({ x: 0, y: 0 });
  for (const a of placed) {
    expect(Math.abs(a.x) + a.width / 2).toBeLessThanOrEqual(canvas.width / 2);
    expect(Math.abs(a.y) + a.height / 2).toBeLessThanOrEqual(canvas.height / 2);
    const covered = placed.filter(
      (b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < a.height,
    );
    expect(covered).toEqual([a]);
  }
  expect(layOut(boxes, edges, 'n5', canvas)).toEqual(placed);
});

test.each([8, 10, 12])('where there is room, no line passes under one of %i labels that it does not join', (total) => {
  const boxes = Array.from({ length: total }, (_, i) => ({ id: `n${i}`, width: 176, height: 42 }));
  const edges = [...boxes.slice(1).map(({ id }) => ({ from: 'n0', to: id })), { from: 'n2', to: 'n5' }];
  const placed = layOut(boxes, edges, 'n0', { width: 800, height: 660 });

  for (const { from, to } of edges) {
    const [a, b] = placed.filter(({ id }) => id === from || id === to);
    for (let share = 0; share <= 1; share += 0.01) {
      const [x, y] = [a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share];
      const over = placed.filter((box) => Math.abs(box.x - x) < box.width / 2 && Math.abs(box.y - y) < box.height / 2);
      expect(over.filter((box) => box !== a && box !== b)).toEqual([]);
    }
  }
});
