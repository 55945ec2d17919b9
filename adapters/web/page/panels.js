// The parts beside a board that only show things: the players, the die and the counts.

import { chip, html, svg } from './dom.js';
import { fromApi, listed, t } from './language.js';
import { capital, clockText, colourName, describePile, nameOf, sideOf } from './words.js';

const PIPS = ['', '4', '08', '048', '0268', '02468', '023568'];

/** @param {number} face */
export function drawDie(face) {
  return svg(
    'svg',
    { class: 'die', viewBox: '0 0 12 12', role: 'img', 'aria-label': t('Die: {face}', { face }) },
    svg('rect', { x: 0.4, y: 0.4, width: 11.2, height: 11.2, rx: 2.2 }),
    ...[...(PIPS[face] ?? '')]
      .map(Number)
      .map((pip) =>
        svg('circle', { cx: 3.2 + 2.8 * (pip % 3), cy: 3.2 + 2.8 * Math.floor(pip / 3), r: 1.05 }),
      ),
  );
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function clockOf({ flagTime, state }, { colour, remainingTime = '0s' }) {
  const isRunning = flagTime && state.player === colour;
  return clockText(
    isRunning ? (Date.parse(flagTime) - Date.now()) / 1000 : parseFloat(remainingTime),
  );
}

/**
 * @param {Seat[]} seats
 * @param {State} state
 * @param {Side[]} [sides]
 */
export function playersPanel(seats, { player, piles = [] }, sides) {
  return html(
    'ul',
    { class: 'players' },
    ...seats.map(({ colour, ai, remainingTime }) => {
      const partners = sideOf(colour, sides).filter((each) => each !== colour);
      const facts = [
        colourName(colour),
        ai && (ai.level ? t('level {level}', { level: fromApi(ai.level) }) : t('full strength')),
        partners.length && t('with {partners}', { partners: listed(partners.map(colourName)) }),
      ];
      return html(
        'li',
        { 'aria-current': colour === player && 'true' },
        chip(colour),
        html(
          'span',
          { class: 'who' },
          html('bdi', {}, nameOf(seats, colour)),
          html('small', {}, facts.filter(Boolean).join(', ')),
        ),
        remainingTime && html('span', { class: 'clock', 'data-colour': colour }),
        html('b', { class: 'count' }, piles.filter(({ colours }) => colours[0] === colour).length),
      );
    }),
  );
}

/** @param {State} state */
export function progressPanel({ progress = [] }) {
  return progress.map(({ kind, colour, count = 0, goal }) => {
    const text =
      kind === 'quiet'
        ? t('Quiet limit: {count} moves left without a capture', { count: goal - count })
        : capital(
            t("{colour}'s {kind}: {count} of {goal} steps", {
              colour: colourName(colour ?? ''),
              kind: fromApi(kind),
              count,
              goal,
            }),
          );
    return html(
      'label',
      { class: `progress ${colour ?? ''}` },
      text,
      html('progress', { value: count, max: goal }),
    );
  });
}

/**
 * On the board, only their colour tells the hats inside a tower apart.
 * @param {State} state
 */
export function towersPanel({ piles = [] }) {
  return piles
    .filter(({ colours }) => colours.length > 1)
    .map((pile) =>
      html(
        'small',
        { class: 'tower' },
        t('Tower on {field}: {pile}', { field: pile.field, pile: describePile(pile) }),
      ),
    );
}

/**
 * @param {Seat[]} seats
 * @param {State} state
 * @param {Side[]} [sides]
 */
export const standingPanels = (seats, state, sides) => [
  playersPanel(seats, state, sides),
  ...progressPanel(state),
  ...towersPanel(state),
];

/** @param {Game} game */
export function rollOffPanel({ rollOff, seats }) {
  if (!rollOff) return undefined;
  const [first] = rollOff[rollOff.length - 1].rolls.toSorted((a, b) => b.face - a.face);
  return html(
    'section',
    { class: 'card roll-off' },
    html('h2', {}, t('Roll-off won by'), ' ', html('bdi', {}, nameOf(seats, first.colour))),
    ...rollOff.map(({ rolls }) =>
      html(
        'div',
        { class: 'row' },
        ...rolls.map(({ colour, face }) =>
          html('span', { title: colourName(colour) }, chip(colour), drawDie(face)),
        ),
      ),
    ),
  );
}
