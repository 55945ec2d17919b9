// Points out the best move and the one played.

import { svg } from './dom.js';
import { t } from './language.js';
import { placeOf } from './layout.js';

/**
 * A ring where each move ends, and a line along the way there. A pass has neither.
 * @param {import('./layout.js').Layout} layout
 * @param {Scene} scene
 * @param {number} radius
 */
export function drawMarks(layout, { marks: { best, played } = {} }, radius) {
  /** @type {(move: LegalMove | undefined, kind: string, label: string, r: number) => SVGElement[]} */
  const draw = (move, kind, label, r) => {
    if (!move?.toField) return [];
    const { x, y } = placeOf(layout, move.toField);
    const way = move.fromField ? [move.fromField, ...(move.route ?? [])] : [];
    const points = way.map((field) => placeOf(layout, field)).map((at) => `${at.x},${at.y}`);
    return [
      svg(
        'g',
        { class: `mark ${kind}`, role: 'img', 'aria-label': `${label}: ${move.move}` },
        svg('polyline', { points: points.join(' ') }),
        svg('circle', { cx: x, cy: y, r }),
      ),
    ];
  };
  return [
    ...draw(best, 'best', t('The best move'), radius),
    ...draw(played, 'played', t('The move played'), 0.8 * radius),
  ];
}
