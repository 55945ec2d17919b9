// The shapes of a board of paths: fields, ways, and the rings that offer moves.

import { colourLetter, colourName } from './colours.js';
import { svg } from './dom.js';
import { t } from './language.js';
import { placeOf } from './layout.js';

export const START_RADIUS = 1.08;

/** @param {Zone} zone */
function describeZone({ kind, colour = '' }) {
  if (kind === 'free') return t("{colour}'s free zone", { colour: colourName(colour) });
  if (kind === 'start') return t("{colour}'s start field", { colour: colourName(colour) });
  return kind === 'closed' ? t('closed') : kind;
}

/**
 * Free zones are diamonds and carry their colour's letter, so that colour is not the only sign.
 * @param {string} name
 * @param {Point} place
 * @param {Zone | undefined} zone
 */
export function drawField(name, { x, y }, zone) {
  const { kind = 'plain', colour = '' } = zone ?? {};
  const isLarge = kind === 'start' || kind === 'closed';
  return svg(
    'g',
    { class: `field ${kind} ${colour}`, 'data-field': name, transform: `translate(${x} ${y})` },
    svg('title', {}, zone ? `${name}: ${describeZone(zone)}` : name),
    kind === 'free'
      ? svg('path', { d: 'M0 -.55 L.55 0 L0 .55 L-.55 0Z' })
      : svg('circle', { r: isLarge ? START_RADIUS : 0.36 }),
    colour && svg('text', {}, colourLetter(colour)),
  );
}

/**
 * @param {import('./layout.js').Layout} layout
 * @param {(string | undefined)[]} fields
 * @param {string} kind
 */
export function drawLine(layout, fields, kind) {
  const points = fields.map((field) => placeOf(layout, field ?? ''));
  return svg('polyline', { class: kind, points: points.map(({ x, y }) => `${x},${y}`).join(' ') });
}

/**
 * @param {import('./layout.js').Layout} layout
 * @param {LegalMove} move
 * @param {string} kind
 */
export const drawRoute = (layout, { fromField, route = [] }, kind) =>
  drawLine(layout, [fromField, ...route], kind);

/**
 * @param {Pick<LegalMove, 'captures' | 'effects'>[]} moves Those of one pile to one field.
 * @param {number} radius
 */
export function drawTarget(moves, radius) {
  const effects = moves.flatMap((move) => move.effects ?? []);
  const endsLap = effects.includes('ends_lap');
  let sign = effects.length && !endsLap ? '↻' : '';
  if (effects.includes('goes_home')) sign = '⌂';
  if (moves.some(({ captures }) => captures)) sign = '×';
  const look = endsLap ? 'costly' : '';
  return [
    svg('circle', { class: `target ${look}`, r: radius }),
    svg('text', { class: `sign ${look}`, x: -0.5, y: -0.5 }, sign, endsLap && '!'),
  ];
}
