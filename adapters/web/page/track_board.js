// A board of paths along which piles move: first a pile is chosen, then where it goes.

import { fill, focusKey, svg, wantsMotion } from './dom.js';
import { drawPiles } from './hats.js';
import { frameOf, placeOf, plainLayout, roundLayout } from './layout.js';
import { drawMarks } from './marks.js';
import { keepingFocus, listenForPicks, offersDiffer, pickable } from './picking.js';
import { describeMove } from './words.js';

const STEP_MS = 70;
const START_RADIUS = 1.08;

/** @typedef {import('./layout.js').Layout} Layout */

/**
 * Free zones are diamonds and carry their colour's letter, so that colour is not the only sign.
 * @param {string} name
 * @param {Point} place
 * @param {Zone | undefined} zone
 */
function drawField(name, { x, y }, zone) {
  const { kind = 'plain', colour = '' } = zone ?? {};
  const isLarge = kind === 'start' || kind === 'closed';
  return svg(
    'g',
    { class: `field ${kind} ${colour}`, transform: `translate(${x} ${y})` },
    svg('title', {}, zone ? `${name}: ${colour} ${kind === 'free' ? 'free zone' : kind}` : name),
    kind === 'free'
      ? svg('path', { d: 'M0 -.55 L.55 0 L0 .55 L-.55 0Z' })
      : svg('circle', { r: isLarge ? START_RADIUS : 0.36 }),
    colour && svg('text', {}, colour[0].toUpperCase()),
  );
}

/**
 * @param {Layout} layout
 * @param {(string | undefined)[]} fields
 * @param {string} kind
 */
function drawLine(layout, fields, kind) {
  const points = fields.map((field) => placeOf(layout, field ?? ''));
  return svg('polyline', { class: kind, points: points.map(({ x, y }) => `${x},${y}`).join(' ') });
}

/**
 * @param {Layout} layout
 * @param {LegalMove} move
 * @param {string} kind
 */
const drawRoute = (layout, { fromField, route = [] }, kind) =>
  drawLine(layout, [fromField, ...route], kind);

/** @param {LegalMove[]} moves Those of one pile to one field. */
function signOf(moves) {
  const effects = moves.flatMap((move) => move.effects ?? []);
  if (moves.some(({ captures }) => captures)) return '×';
  if (effects.includes('goes_home')) return '⌂';
  return effects.some((effect) => effect !== 'ends_lap') ? '↻' : '';
}

/**
 * @param {Board} board
 * @param {(moves: LegalMove[]) => void} onChoose Gets all that lead from one field to another.
 * @returns {BoardView}
 */
export function trackBoard(board, onChoose) {
  const round = roundLayout(board);
  const layout = round ?? plainLayout(board);
  const frame = frameOf(layout, START_RADIUS + 0.45);
  const zones = new Map(
    board.zones
      ?.filter(({ kind }) => kind !== 'circle')
      .flatMap((zone) => zone.fields.map((field) => [field, zone])),
  );
  const fields = new Map(
    [...layout].map(([name, place]) => [name, drawField(name, place, zones.get(name))]),
  );
  const [routes, pieces, choices, names] = [svg('g'), svg('g'), svg('g'), svg('g')];
  const marks = svg('g', { class: 'marks' });
  const element = svg(
    'svg',
    {
      class: 'board track',
      viewBox: Object.values(frame).join(' '),
      tabindex: -1,
      role: 'group',
      'aria-label': 'The board',
    },
    svg('rect', { class: 'ground', ...frame, rx: round ? frame.width / 2 : 0.6 }),
    ...(board.edges ?? []).map((edge) => drawLine(layout, [edge.fromField, edge.toField], 'path')),
    ...fields.values(),
    routes,
    pieces,
    marks,
    choices,
    names,
  );

  /** @type {Scene} */
  let shown = { state: {}, moves: [] };
  /** @type {string | undefined} */
  let selected;
  const sources = () => [...new Set(shown.moves.flatMap(({ fromField }) => fromField ?? []))];
  const offered = () => shown.moves.filter(({ fromField }) => selected && fromField === selected);
  const radiusOf = (/** @type {string} */ field) =>
    zones.get(field)?.kind === 'start' ? START_RADIUS + 0.12 : 0.6;

  /** Names the fields that the advice and the list of moves speak of. */
  function drawNames() {
    const { state, last, notes = [] } = shown;
    const targets = offered().map(({ toField }) => toField);
    // Two piles may reach one field, so only the chosen pile's values are shown; before that, the best.
    const relevant = selected
      ? notes.filter(({ move }) => move.fromField === selected)
      : notes.slice(0, 1);
    const named = new Set([
      ...targets,
      ...relevant.map(({ move }) => move.toField),
      last?.fromField,
      ...(state.piles ?? []).map(({ field }) => field),
    ]);
    fill(
      names,
      ...[...layout]
        .filter(([field]) => named.has(field))
        .map(([field, { x, y }]) => {
          const note = relevant.find(({ move }) => move.toField === field);
          const text = note ? `${field} ${note.text}${note === notes[0] ? '★' : ''}` : field;
          return svg('text', { class: 'name', x, y: y + radiusOf(field) + 0.14 }, text);
        }),
    );
  }

  function drawChoices() {
    if (shown.onField) {
      const spot = (/** @type {string} */ field) =>
        svg('circle', { class: 'spot', r: radiusOf(field) - 0.1 });
      fill(routes);
      fill(choices, ...[...layout].map(([field, at]) => pickable(field, at, field, spot(field))));
      return;
    }
    const targets = Map.groupBy(offered(), ({ toField }) => toField ?? '');
    fill(
      routes,
      shown.last?.route && drawRoute(layout, shown.last, 'trail'),
      ...offered().map((move) => drawRoute(layout, move, 'route')),
    );
    fill(
      choices,
      ...[...targets].map(([field, moves]) =>
        pickable(
          field,
          placeOf(layout, field),
          moves.map(describeMove).join('; '),
          svg('circle', { class: 'target', r: radiusOf(field) }),
          svg('text', { class: 'sign', x: -0.5, y: -0.5 }, signOf(moves)),
        ),
      ),
      ...sources()
        .filter((field) => !targets.has(field))
        .map((field) =>
          pickable(
            field,
            placeOf(layout, field),
            `Move from ${field}`,
            svg('circle', {
              class: field === selected ? 'source selected' : 'source',
              r: radiusOf(field),
            }),
          ),
        ),
    );
  }

  listenForPicks(element, layout, 1.5, (field) => {
    if (shown.onField) return field && shown.onField(field);
    const chosen = offered().filter(({ toField }) => toField === field);
    if (chosen.length) return onChoose(chosen);
    selected = field === selected ? undefined : field;
    keepingFocus(element, drawChoices);
    drawNames();
    return focusKey(element, offered()[0]?.toField ?? '');
  });

  /** @param {Scene} scene */
  function drawPieces({ state, last, isFresh }) {
    const byField = [...Map.groupBy(state.piles ?? [], ({ field }) => field)].sort(
      ([a], [b]) => placeOf(layout, a).y - placeOf(layout, b).y,
    );
    for (const [name, drawn] of fields)
      drawn.classList.toggle(
        'is-occupied',
        byField.some(([field]) => field === name),
      );
    fill(
      pieces,
      ...byField.map(([field, piles]) => {
        const drawn = drawPiles(piles, placeOf(layout, field), zones.get(field)?.kind === 'start');
        if (isFresh && field === last?.toField && piles.length === 1 && wantsMotion()) {
          const stops = [last.fromField ?? field, ...(last.route ?? [])].map((stop) =>
            placeOf(layout, stop),
          );
          drawn.animate(
            stops.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` })),
            STEP_MS * stops.length,
          );
        }
        return drawn;
      }),
    );
  }

  return {
    element,
    show(scene) {
      const before = shown;
      shown = scene;
      if (scene.state !== before.state) drawPieces(scene);
      if (scene.state !== before.state || offersDiffer(scene, before)) {
        selected = sources().length === 1 ? sources()[0] : undefined;
        keepingFocus(element, drawChoices);
      }
      fill(marks, ...drawMarks(layout, scene, 0.62));
      drawNames();
    },
  };
}
