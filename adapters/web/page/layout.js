// Where a board's fields are drawn.

/** @typedef {Map<string, Point>} Layout */

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Layout} layout
 * @param {string} field
 */
export const placeOf = (layout, field) => layout.get(field) ?? { x: 0, y: 0 };

/**
 * @param {Layout} layout
 * @param {Point} point
 * @param {number} reach No field further off counts.
 */
export function nearestField(layout, point, reach) {
  const [field, place] = [...layout].reduce((best, each) =>
    distance(each[1], point) < distance(best[1], point) ? each : best,
  );
  return distance(place, point) <= reach ? field : undefined;
}

/** @param {number} angle */
const wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/**
 * @param {Board} board
 * @returns {Layout}
 */
export function plainLayout({ fields }) {
  return new Map(fields.map(({ name, x = 0, y = 0 }) => [name, { x, y }]));
}

/**
 * Bends the board so that its circle is round, and centres it on 0, 0. Undefined unless it has a
 * circle that goes once about its middle.
 * @param {Board} board
 * @returns {Layout | undefined}
 */
export function roundLayout(board) {
  const plain = plainLayout(board);
  const ring = board.zones?.find(({ kind }) => kind === 'circle')?.fields ?? [];
  const points = ring.map((field) => placeOf(plain, field));
  const middle = {
    x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
    y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
  };
  const angleOf = (/** @type {Point} */ { x, y }) => Math.atan2(y - middle.y, x - middle.x);
  const angles = points.map(angleOf);
  const turns = angles.map((angle, i) => wrapped(angles[(i + 1) % ring.length] - angle));
  const direction = Math.sign(turns[0]);
  if (ring.length < 8 || turns.some((turn) => Math.sign(turn) !== direction)) return undefined;

  const radius = Math.max(ring.length / (2 * Math.PI), distance(points[0], middle));
  return new Map(
    [...plain].map(([name, point]) => {
      const offsets = angles.map((angle) => wrapped(angleOf(point) - angle));
      const nearest = offsets.reduce(
        (best, offset, i) => (Math.abs(offset) < Math.abs(offsets[best]) ? i : best),
        0,
      );
      const angle =
        angles[0] + (direction * 2 * Math.PI * nearest) / ring.length + offsets[nearest];
      const part = distance(point, middle) / distance(points[nearest], middle);
      // What lies outside gets room for a start field's piles.
      const reach = radius * part + (part > 1.01 ? 0.55 : 0);
      return [name, { x: reach * Math.cos(angle), y: reach * Math.sin(angle) }];
    }),
  );
}

/** @param {Layout} layout */
function boundsOf(layout) {
  const xs = [...layout.values()].map(({ x }) => x);
  const ys = [...layout.values()].map(({ y }) => y);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/**
 * @param {Layout} layout
 * @param {number} margin
 */
export function frameOf(layout, margin) {
  const { x, y, width, height } = boundsOf(layout);
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
