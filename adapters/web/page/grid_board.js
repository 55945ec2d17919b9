// A board of squares on which discs are placed.

import { colourName } from './colours.js';
import { fill, svg } from './dom.js';
import { t } from './language.js';
import { frameOf, nearestField, placeOf, plainLayout } from './layout.js';
import { drawMarks } from './marks.js';
import { keepingFocus, listenToKeys, offersDiffer, pickable } from './picking.js';
import { listenToPointer } from './pointer.js';
import { describeMove } from './words.js';

/**
 * A field's name is its column's label followed by its row's.
 * @param {import('./layout.js').Layout} layout
 */
function drawSquares(layout) {
  const felt = frameOf(layout, 0.5);
  return [...layout].flatMap(([name, { x, y }]) => [
    svg('rect', { class: 'square', x: x - 0.5, y: y - 0.5, width: 1, height: 1 }),
    y - 0.5 === felt.y && svg('text', { class: 'label', x, y: y - 0.71 }, name.replace(/\d/g, '')),
    x - 0.5 === felt.x && svg('text', { class: 'label', x: x - 0.71, y }, name.replace(/\D/g, '')),
  ]);
}

/**
 * @param {Board} board
 * @param {(moves: LegalMove[]) => void} onChoose
 * @returns {BoardView}
 */
export function gridBoard(board, onChoose) {
  const layout = plainLayout(board);
  const frame = frameOf(layout, 0.92);
  const pieces = svg('g');
  const element = svg(
    'svg',
    {
      class: 'board grid',
      viewBox: Object.values(frame).join(' '),
      tabindex: -1,
      role: 'group',
      'aria-label': t('The board'),
    },
    svg('rect', { class: 'frame', ...frame, rx: 0.2 }),
    ...drawSquares(layout),
    pieces,
  );
  const choices = svg('g');
  const notes = svg('g', { class: 'notes' });
  const marks = svg('g', { class: 'marks' });
  element.append(marks, choices, notes);
  /** @type {Scene} */
  let shown = { state: {}, moves: [] };

  /** @param {string | undefined} field */
  function pick(field) {
    const chosen = shown.moves.filter(({ toField }) => field && toField === field);
    if (field && shown.onField) shown.onField(field);
    else if (chosen.length) onChoose(chosen);
  }
  listenToKeys(element, layout, pick);
  listenToPointer(element, { fieldAt: (point) => nearestField(layout, point, 0.6), onTap: pick });

  /** @param {Scene} scene */
  function drawDiscs({ state, last, isFresh }) {
    fill(
      pieces,
      ...(state.piles ?? []).map(({ field, colours: [colour] }) => {
        const { x, y } = placeOf(layout, field);
        const isLast = last?.toField === field;
        const isTurned = isFresh && last?.captures?.includes(field);
        return svg(
          'g',
          {
            class: `disc ${colour}`,
            transform: `translate(${x} ${y})`,
            role: 'img',
            'aria-label': `${field}: ${colourName(colour)}`,
          },
          svg('circle', { class: 'shadow', cx: 0.025, cy: 0.045, r: 0.41 }),
          svg('circle', { class: isTurned ? 'face turned' : 'face', r: 0.41 }),
          isLast && svg('circle', { class: 'last', r: 0.08 }),
        );
      }),
    );
  }

  /** @param {Scene} scene */
  function drawChoices({ moves, state, onField }) {
    const spot = () =>
      svg('rect', { class: 'spot', x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.1 });
    if (onField) {
      fill(choices, ...[...layout].map(([field, place]) => pickable(field, place, field, spot())));
      return;
    }
    fill(
      choices,
      ...moves.flatMap((move) =>
        move.toField
          ? pickable(
              move.toField,
              placeOf(layout, move.toField),
              describeMove(move),
              spot(),
              svg('circle', { class: `offer ${state.player}`, r: 0.11 }),
            )
          : [],
      ),
    );
  }

  return {
    element,
    show(scene) {
      // Notes come many times a second, and must not take a field from under a click.
      if (scene.state !== shown.state) drawDiscs(scene);
      if (offersDiffer(scene, shown)) keepingFocus(element, () => drawChoices(scene));
      fill(marks, ...drawMarks(layout, scene, 0.44));
      element.classList.toggle('has-notes', Boolean(scene.notes?.length));
      fill(
        notes,
        ...(scene.notes ?? []).map(({ move, text }, rank) => {
          const { x, y } = placeOf(layout, move.toField ?? '');
          const isBest = rank === 0;
          return svg(
            'g',
            { class: isBest ? 'best' : '', transform: `translate(${x} ${y})` },
            isBest && svg('rect', { x: -0.45, y: -0.45, width: 0.9, height: 0.9, rx: 0.1 }),
            svg('text', {}, text),
          );
        }),
      );
      shown = scene;
    },
  };
}
