export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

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
