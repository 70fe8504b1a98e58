// Where the map's circles and labels go. All lengths are in CSS pixels.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Dot {
  name: string;
  x: number;
  y: number;
  radius: number;
}

export const LABEL = { size: 11, letter: 6.6, height: 14, gap: 3 };
const MAX_CIRCLES = 150;
/** The first few places are labelled before the next are drawn, so that they find room. */
const LABELLED = [5, 20];

/**
 * Draws `dots` in their order, and leaves out any that would cover an earlier one or its label, so
 * that a click opens the place that it seems to be on.
 */
export function layOut<T extends Dot>(dots: T[], frame: Box): (T & { label?: Box })[] {
  const drawn: (T & { label?: Box })[] = [];
  const waiting = dots.filter(({ x, y }) => overlap({ x, y, width: 0, height: 0 }, frame));
  function drawUpTo(count: number): void {
    while (drawn.length < count && waiting.length > 0) {
      const dot = waiting.shift()!;
      const box = boxOf(dot);
      const covers = (other: T & { label?: Box }) =>
        Math.hypot(dot.x - other.x, dot.y - other.y) < 0.9 * (dot.radius + other.radius) ||
        (other.label && overlap(box, other.label));
      if (!drawn.some(covers)) drawn.push({ ...dot });
    }
  }

  for (const count of LABELLED) {
    drawUpTo(count);
    const isFree = (side: Box) =>
      isInside(side, frame) &&
      !drawn.some((dot) => overlap(side, boxOf(dot)) || (dot.label && overlap(side, dot.label)));
    for (const dot of drawn) dot.label ??= sidesOf(dot).find(isFree);
  }
  drawUpTo(MAX_CIRCLES);
  return drawn;
}

function sidesOf({ name, x, y, radius }: Dot): Box[] {
  const { letter, height, gap } = LABEL;
  const width = name.length * letter;
  return [
    { x: x + radius + gap, y: y - height / 2 },
    { x: x - radius - gap - width, y: y - height / 2 },
    { x: x - width / 2, y: y + radius + 1 },
    { x: x - width / 2, y: y - radius - height - 1 },
  ].map((corner) => ({ ...corner, width, height }));
}

function boxOf({ x, y, radius }: Dot): Box {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function isInside(box: Box, frame: Box): boolean {
  return box.x >= frame.x && box.x + box.width <= frame.x + frame.width &&
    box.y >= frame.y && box.y + box.height <= frame.y + frame.height;
}
