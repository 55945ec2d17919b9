// Names those fields of a board of paths that the page speaks of, large enough to read on a phone.

import { svg } from './dom.js';
import { placeLabels } from './labels.js';
import { placeOf } from './layout.js';

const [NAME_PX, NOTE_PX] = [10, 13];

/**
 * @param {Scene} scene
 * @param {string | undefined} selected
 * @param {object} board
 * @param {import('./layout.js').Layout} board.layout
 * @param {import('./labels.js').Box} board.frame About its corner.
 * @param {(field: string) => number} board.radiusOf
 * @param {number} board.pixel Its size in fields.
 */
export function drawNames(scene, selected, { layout, frame, radiusOf, pixel }) {
  const { state, moves, last, notes = [], named = [], marks } = scene;
  const occupied = new Set((state.piles ?? []).map(({ field }) => field));
  const targets = moves
    .filter(({ fromField }) => selected && fromField === selected)
    .map(({ toField }) => toField);
  // Two piles may reach one field, so only the chosen pile's values are shown; before that, the best.
  const valued = selected
    ? notes.filter(({ move }) => move.fromField === selected)
    : notes.slice(0, 1);
  const fields = new Set([
    ...valued.map(({ move }) => move.toField),
    ...targets,
    ...occupied,
    last?.fromField,
    marks?.best?.toField,
    marks?.played?.toField,
    ...notes.map(({ move }) => move.toField),
    ...named,
  ]);
  const labels = [...fields]
    .filter((field) => field !== undefined)
    .map((field) => {
      const note = valued.find(({ move }) => move.toField === field);
      const isBare = !occupied.has(field) && !targets.includes(field);
      return {
        note,
        isBare,
        text: note ? `${field} ${note.text}${note === notes[0] ? '★' : ''}` : field,
        size: Math.max(note ? 0.45 : 0.36, pixel * (note ? NOTE_PX : NAME_PX)),
        place: placeOf(layout, field),
        radius: radiusOf(field) - (isBare ? 0.15 : -0.05),
      };
    });
  const obstacles = [...layout].map(([field, place]) => {
    const weight = occupied.has(field) || targets.includes(field) ? 6 : 1;
    const side = radiusOf(field) * (weight > 1 ? 2 : 1.3);
    return { ...place, width: side, height: side, weight };
  });
  const room = { ...frame, x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
  const middles = placeLabels(labels, obstacles, room);
  return labels.flatMap(({ note, isBare, text, size, place }, i) => [
    isBare && svg('circle', { class: 'named', cx: place.x, cy: place.y, r: 0.1 }),
    svg(
      'text',
      {
        class: note ? 'name note' : 'name',
        x: middles[i].x,
        y: middles[i].y,
        'font-size': size,
        'stroke-width': size / 3,
      },
      text,
    ),
  ]);
}
