import * as z from 'zod';

const rectangleSchema = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() });
export type Rectangle = Readonly<z.infer<typeof rectangleSchema>>;

export const SMALLEST_WINDOW = { width: 780, height: 540 };
const DEFAULT_WINDOW = { width: 1200, height: 800 };

const GAP = 6;

/** Beside the tray icon where its place is known (on Linux it is all zeros), else a little above the centre. */
export function placePopover(
  area: Rectangle,
  { width, height }: Pick<Rectangle, 'width' | 'height'>,
  icon?: Rectangle,
): { x: number; y: number } {
  const clamp = (value: number, start: number, room: number): number =>
    Math.round(Math.max(start, Math.min(Math.max(value, start + GAP), start + room - GAP)));
  const x = icon?.width ? icon.x + (icon.width - width) / 2 : area.x + (area.width - width) / 2;
  const y = icon?.width ? icon.y + icon.height : area.y + (area.height - height) * 0.3;
  return { x: clamp(x, area.x, area.width - width), y: clamp(y, area.y, area.height - height) };
}

/** Where the window last was, if its title bar would be on a display. Else a size that fits the first of them. */
export function windowBounds(saved: unknown, areas: readonly Rectangle[]): Partial<Rectangle> {
  const last = rectangleSchema.safeParse(saved).data;
  const holds = ({ x, y, width, height }: Rectangle, bar: Rectangle): boolean =>
    bar.x + bar.width / 2 > x && bar.x + bar.width / 2 < x + width && bar.y >= y && bar.y < y + height;
  if (last && areas.some((area) => holds(area, last))) return last;
  const { width, height } = areas[0] ?? DEFAULT_WINDOW;
  return { width: Math.min(width, DEFAULT_WINDOW.width), height: Math.min(height, DEFAULT_WINDOW.height) };
}
