// How to play: the aim, the variants in force, and what each thing on the board means.

import { html, svg } from './dom.js';
import { drawPile } from './hats.js';
import { fromApi, t } from './language.js';
import { drawField, drawTarget } from './track_shapes.js';
import { variantsInForce } from './variants.js';

const MIDDLE = { x: 0, y: 0 };

/** @typedef {[SVGElement[], string][]} Legend Shapes, and what they mean. */

/**
 * @param {Board} board
 * @param {Rules} rules
 * @returns {Legend}
 */
function trackLegend({ colours: [colour, other] }, { options }) {
  const pile = (/** @type {string[]} */ ...colours) => drawPile({ field: '', colours });
  const zone = (/** @type {string} */ kind) => drawField('', MIDDLE, { kind, colour, fields: [] });
  const ring = (/** @type {string} */ effect) => drawTarget([{ effects: [effect] }], 0.6);
  /** @type {Legend} */
  const laps = [
    [ring('announces_lap'), t('The move can begin a lap, or runs on with it.')],
    [ring('ends_lap'), t('The move gives up the lap.')],
  ];
  return [
    [[pile(colour)], t('A hat. The number beside each player counts their free hats.')],
    [
      [pile(colour, other, other)],
      t('A tower. The top hat moves it, and those under it are prisoners.'),
    ],
    [
      [svg('g', { transform: 'scale(.7)' }, zone('start'))],
      t('A start field. Bring towers home to it, by the exact roll.'),
    ],
    [[zone('free')], t('A free zone. A pile with that colour on top cannot be taken there.')],
    [[svg('circle', { class: 'source', r: 0.6 })], t('A pile that can move. Tap it, or drag it.')],
    [drawTarget([{}], 0.6), t('Where the chosen pile can go.')],
    [drawTarget([{ captures: [] }], 0.6), t('The move takes hats.')],
    [ring('goes_home'), t('The move brings a tower home.')],
    ...(options?.lap === 'true' ? laps : []),
    [[svg('polyline', { class: 'trail', points: '-.6,0 .7,0' })], t('The way of the last move.')],
  ];
}

/**
 * @param {Board} board
 * @returns {Legend}
 */
function gridLegend({ colours: [colour] }) {
  const dot = (/** @type {string} */ look, /** @type {number} */ r) =>
    svg('circle', { class: look, r });
  const square = () => svg('rect', { class: 'square', x: -0.8, y: -0.8, width: 1.6, height: 1.6 });
  return [
    [[square(), dot(`offer ${colour}`, 0.2)], t('Where you can play.')],
    [[square(), dot(`face ${colour}`, 0.65), dot('last', 0.14)], t('The last move.')],
  ];
}

/**
 * It stands open until the user closes it, and then stays closed for that game.
 * @param {Board} board
 * @param {Rules} rules
 */
export function guideCard(board, rules) {
  const isTrack = board.traits.boardStyle === 'BOARD_STYLE_TRACK';
  const variants = variantsInForce(rules);
  const key = `guide ${rules.gameType}`;
  const guide = html(
    'details',
    {
      class: 'card guide',
      open: localStorage[key] !== 'false',
      ontoggle() {
        localStorage[key] = guide.open;
      },
    },
    html('summary', {}, t('How to play')),
    html(
      'div',
      { class: 'stack' },
      html('p', {}, board.traits.rulesSummary?.map(fromApi).join(' ')),
      html('h2', {}, t('Variants in force')),
      html(
        'ul',
        { class: 'variants' },
        ...variants.map(({ title, text }) =>
          html('li', { class: 'who' }, title, html('small', {}, text)),
        ),
        !variants.length && html('li', {}, t('None: the standard rules.')),
      ),
      html('h2', {}, t('On the board')),
      html(
        'ul',
        { class: 'legend' },
        ...(isTrack ? trackLegend(board, rules) : gridLegend(board)).map(([shapes, text]) =>
          html(
            'li',
            {},
            svg('svg', { viewBox: '-.95 -.95 1.9 1.9', 'aria-hidden': 'true' }, ...shapes),
            text,
          ),
        ),
      ),
    ),
  );
  return guide;
}
