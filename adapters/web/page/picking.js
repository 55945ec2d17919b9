// Choosing a field with the mouse, a finger or the keyboard.

import { focusKey, svg } from './dom.js';
import { distance, placeOf } from './layout.js';

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * A field that can be chosen.
 * @param {string} field
 * @param {Point} place
 * @param {string} label
 * @param {Node[]} shapes
 */
export function pickable(field, { x, y }, label, ...shapes) {
  return svg(
    'g',
    {
      class: 'pickable',
      role: 'button',
      tabindex: 0,
      'aria-label': label,
      'data-key': field,
      transform: `translate(${x} ${y})`,
    },
    svg('title', {}, label),
    ...shapes,
  );
}

/**
 * Tells `onPick` of the pickable field chosen, or of none for a click beside them or Escape.
 * @param {SVGSVGElement} board
 * @param {import('./layout.js').Layout} layout
 * @param {number} reach How far beside a field a click still counts: fields can be smaller than a finger.
 * @param {(field: string | undefined) => void} onPick
 */
export function listenForPicks(board, layout, reach, onPick) {
  const fieldOf = (/** @type {Element | null} */ element) =>
    element?.closest('.pickable')?.getAttribute('data-key') ?? undefined;
  /** The pickable field of least cost, if that is finite. */
  const cheapest = (/** @type {(place: Point) => number} */ costOf) =>
    [...board.querySelectorAll('.pickable')]
      .flatMap((element) => fieldOf(element) ?? [])
      .map((field) => ({ field, cost: costOf(placeOf(layout, field)) }))
      .filter(({ cost }) => cost < Infinity)
      .sort((a, b) => a.cost - b.cost)[0]?.field;

  board.addEventListener('click', (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      board.getScreenCTM()?.inverse(),
    );
    onPick(
      fieldOf(/** @type {Element} */ (event.target)) ??
        cheapest((place) => (distance(place, point) < reach ? distance(place, point) : Infinity)),
    );
  });

  board.addEventListener('keydown', (event) => {
    const field = fieldOf(document.activeElement);
    const arrow = ARROWS[event.key];
    if (arrow) {
      const from = field && placeOf(layout, field);
      const next = cheapest((place) => {
        if (!from) return 0;
        const ahead = (place.x - from.x) * arrow.x + (place.y - from.y) * arrow.y;
        return ahead > 0.01 ? distance(place, from) ** 2 / ahead : Infinity;
      });
      if (next) focusKey(board, next);
    } else if (event.key === 'Escape') onPick(undefined);
    else if (field && (event.key === 'Enter' || event.key === ' ')) onPick(field);
    else return;
    event.preventDefault();
  });
}

/**
 * Keeps the keyboard on the board when `draw` takes the focused field away.
 * @param {SVGSVGElement} board
 * @param {() => void} draw
 */
export function keepingFocus(board, draw) {
  const hadFocus = board.contains(document.activeElement);
  draw();
  if (!hadFocus || document.activeElement?.closest('.pickable')) return;
  const first = board.querySelector('.pickable');
  (first instanceof SVGElement ? first : board).focus({ preventScroll: true });
}

/**
 * @param {Scene} a
 * @param {Scene} b
 */
export const offersDiffer = (a, b) =>
  Boolean(a.onField) !== Boolean(b.onField) || (!a.onField && a.moves !== b.moves);
