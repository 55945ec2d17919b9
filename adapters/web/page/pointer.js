// Taps, clicks and drags on a board.

import { distance } from './layout.js';
import { pickableFields } from './picking.js';

// A pointer that strays no further has stood still.
const SLIP_PX = 12;

/**
 * @typedef {object} Dragging
 * @property {(field: string) => boolean} mayBegin
 * @property {(field: string, point: Point) => void} onMove
 * @property {(point: Point | undefined) => void} onEnd With no point if it was broken off, or ends
 *   on the field where it began.
 */

/**
 * A tap counts only if it begins and ends on one field, which could be chosen all along.
 * @param {SVGSVGElement} board
 * @param {object} handlers
 * @param {(point: Point, event: PointerEvent) => string | undefined} handlers.fieldAt
 * @param {(field: string) => void} handlers.onTap
 * @param {() => void} [handlers.onMiss]
 * @param {Dragging} [handlers.dragging]
 */
export function listenToPointer(board, { fieldAt, onTap, onMiss, dragging }) {
  /** @type {{field?: string, start: Point, mayDrag: boolean, isDrag: boolean} | undefined} */
  let press;
  const pointOf = (/** @type {PointerEvent} */ { x, y }) =>
    new DOMPoint(x, y).matrixTransform(board.getScreenCTM()?.inverse());
  const ifPickable = (/** @type {string | undefined} */ field) =>
    pickableFields(board).find((each) => each === field);
  const breakOff = () => {
    if (press?.isDrag) dragging?.onEnd(undefined);
    press = undefined;
  };

  board.addEventListener('pointerdown', (event) => {
    breakOff();
    if (!event.isPrimary || event.button !== 0) return;
    // Otherwise Space would go to whatever had the focus before.
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement || activeElement instanceof SVGElement)
      activeElement.blur();
    const field = ifPickable(fieldAt(pointOf(event), event));
    const mayDrag = Boolean(field && dragging?.mayBegin(field));
    press = { field, start: { x: event.x, y: event.y }, mayDrag, isDrag: false };
    if (mayDrag) board.setPointerCapture(event.pointerId);
  });
  // A pointer gives no field the focus, and a finger on a pile does not scroll the page.
  board.addEventListener('mousedown', (event) => event.preventDefault());
  board.addEventListener('touchstart', (event) => press?.mayDrag && event.preventDefault(), {
    passive: false,
  });

  board.addEventListener('pointermove', (event) => {
    if (!press?.field || !press.mayDrag) return;
    press.isDrag ||= distance(event, press.start) > SLIP_PX;
    if (press.isDrag) dragging?.onMove(press.field, pointOf(event));
  });
  board.addEventListener('pointercancel', breakOff);
  board.addEventListener('pointerleave', () => !press?.mayDrag && breakOff());
  board.addEventListener('pointerup', (event) => {
    if (!press) return;
    const { field, start, isDrag } = press;
    press = undefined;
    const hasStayed = distance(event, start) <= SLIP_PX || fieldAt(pointOf(event), event) === field;
    if (isDrag) dragging?.onEnd(hasStayed ? undefined : pointOf(event));
    else if (field && hasStayed && ifPickable(field)) onTap(field);
    else onMiss?.();
  });
}
