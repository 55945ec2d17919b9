// The fields that can be chosen, and choosing among them with the keyboard.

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

/** @param {EventTarget | null} element */
const fieldOf = (element) =>
  (element instanceof Element && element.closest('.pickable')?.getAttribute('data-key')) ||
  undefined;

/** @param {SVGSVGElement} board */
export const pickableFields = (board) =>
  [...board.querySelectorAll('.pickable')].flatMap((element) => fieldOf(element) ?? []);

/**
 * Tells `onPick` of the field chosen, or of none for Escape. Only the user's own keys ever bring
 * the focus to a field, so Enter and Space choose nothing that the user did not go to.
 * @param {SVGSVGElement} board
 * @param {import('./layout.js').Layout} layout
 * @param {(field: string | undefined) => void} onPick
 */
export function listenToKeys(board, layout, onPick) {
  /** @type {Point | undefined} Where the keyboard last chose, and takes up again. */
  let cursor;

  /**
   * @param {string | undefined} field
   * @param {Point} arrow
   */
  function neighbourOf(field, arrow) {
    const costOf = (/** @type {Point} */ place) => {
      if (!field) return cursor ? distance(place, cursor) : 0;
      const from = placeOf(layout, field);
      const ahead = (place.x - from.x) * arrow.x + (place.y - from.y) * arrow.y;
      return ahead > 0.01 ? distance(place, from) ** 2 / ahead : Infinity;
    };
    return pickableFields(board)
      .map((name) => ({ name, cost: costOf(placeOf(layout, name)) }))
      .filter(({ cost }) => cost < Infinity)
      .sort((a, b) => a.cost - b.cost)[0]?.name;
  }

  board.addEventListener('keydown', (event) => {
    const field = fieldOf(document.activeElement);
    const arrow = ARROWS[event.key];
    if (arrow) focusKey(board, neighbourOf(field, arrow) ?? '');
    else if (event.key === 'Escape') onPick(undefined);
    else if (field && (event.key === 'Enter' || event.key === ' ')) {
      cursor = placeOf(layout, field);
      onPick(field);
    } else return;
    event.preventDefault();
  });
  // A screen reader's click comes with no pointer.
  board.addEventListener('click', ({ detail, target }) => {
    if (detail === 0 && fieldOf(target)) onPick(fieldOf(target));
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
  if (hadFocus && !fieldOf(document.activeElement)) board.focus({ preventScroll: true });
}

/**
 * @param {Scene} a
 * @param {Scene} b
 */
export const offersDiffer = (a, b) =>
  Boolean(a.onField) !== Boolean(b.onField) || (!a.onField && a.moves !== b.moves);
