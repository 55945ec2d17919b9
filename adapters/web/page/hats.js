// Draws hats, alone, stacked into towers, and side by side on a field.

import { colourLetter } from './colours.js';
import { svg } from './dom.js';
import { describePile } from './words.js';

const CONE = 'M-.3 .24 L-.07 -.46 Q0 -.58 .07 -.46 L.3 .24 Q0 .36 -.3 .24Z';
const BRIM = 'M-.41 .25 Q0 .05 .41 .25 Q0 .54 -.41 .25Z';

/**
 * The top hat stands highest, and the brims of those under it show below.
 * @param {Pile} pile
 */
export function drawPile({ colours }) {
  const rise = Math.min(0.17, 0.85 / colours.length);
  const top = -rise * (colours.length - 1);
  return svg(
    'g',
    {},
    svg('ellipse', { class: 'shadow', cy: 0.33, rx: 0.44, ry: 0.15 }),
    ...colours
      .toReversed()
      .map((colour, level) =>
        svg(
          'g',
          { class: `hat ${colour}`, transform: `translate(0 ${-rise * level})` },
          svg('path', { d: BRIM }),
          svg('path', { d: CONE }),
        ),
      ),
    svg('text', { class: `letter ${colours[0]}`, y: top + 0.06 }, colourLetter(colours[0])),
    colours.length > 1 &&
      svg(
        'g',
        { class: 'height', transform: `translate(.36 ${top - 0.3})` },
        svg('circle', { r: 0.22 }),
        svg('text', {}, colours.length),
      ),
  );
}

/**
 * @param {Pile[]} piles Those of one field.
 * @param {Point} place
 * @param {boolean} isRoomy
 */
export function drawPiles(piles, { x, y }, isRoomy) {
  const label = `${piles[0].field}: ${piles.map(describePile).join('; ')}`;
  const spread = piles.length === 1 ? 0 : isRoomy ? 0.62 : 0.3;
  const size = piles.length === 1 ? 1.2 : 0.9;
  const placed = piles
    .map((pile, i) => {
      const angle = (2 * Math.PI * i) / piles.length;
      return { pile, x: spread * Math.cos(angle), y: spread * Math.sin(angle) };
    })
    .sort((a, b) => a.y - b.y);
  return svg(
    'g',
    {
      class: 'piles',
      'data-field': piles[0].field,
      transform: `translate(${x} ${y})`,
      role: 'img',
      'aria-label': label,
    },
    svg('title', {}, label),
    ...placed.map((each) =>
      svg(
        'g',
        { transform: `translate(${each.x} ${each.y - 0.08}) scale(${size})` },
        drawPile(each.pile),
      ),
    ),
  );
}
