// Finds room on a crowded board for the names of its fields.

/** @typedef {Point & {width: number, height: number}} Box About its middle. */
/** @typedef {Box & {weight: number}} Obstacle The weight says how bad it is to cover it. */

const LETTER_WIDTH = 0.68;
const LABEL_WEIGHT = 12;
const OUTSIDE_WEIGHT = 30;
// In the order of liking.
const DIRECTIONS = [90, 0, 180, 270, 45, 135, 315, 225].map((degrees) => ({
  x: Math.cos((degrees * Math.PI) / 180),
  y: Math.sin((degrees * Math.PI) / 180),
}));

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  /** @type {(gap: number, one: number, other: number) => number} */
  const along = (gap, one, other) =>
    Math.max(0, Math.min(one, other, (one + other) / 2 - Math.abs(gap)));
  return along(a.x - b.x, a.width, b.width) * along(a.y - b.y, a.height, b.height);
}

/**
 * The middle of each label, on that side of its field where it covers least. The first choose first.
 * @param {{text: string, size: number, place: Point, radius: number}[]} labels
 * @param {Obstacle[]} obstacles
 * @param {Box} frame
 * @returns {Point[]}
 */
export function placeLabels(labels, obstacles, frame) {
  const taken = [...obstacles];
  return labels.map(({ text, size, place, radius }) => {
    const [width, height] = [LETTER_WIDTH * size * text.length, size];
    const [{ box: best }] = DIRECTIONS.map(({ x, y }, rank) => {
      const box = {
        x: place.x + x * (radius + width / 2),
        y: place.y + y * (radius + height / 2),
        width,
        height,
      };
      const covered = taken.reduce((sum, each) => sum + each.weight * overlap(box, each), 0);
      const outside = width * height - overlap(box, frame);
      return { box, cost: covered + OUTSIDE_WEIGHT * outside + 0.01 * rank };
    }).sort((a, b) => a.cost - b.cost);
    taken.push({ ...best, weight: LABEL_WEIGHT });
    return best;
  });
}
