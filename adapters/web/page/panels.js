// The parts beside a board that only show things: the players, the die, counts and the moves so far.

import { chip, html, svg } from './dom.js';
import { capital, clockText, describeAction, describePile, isRoll, nameOf } from './words.js';

const PIPS = ['', '4', '08', '048', '0268', '02468', '023568'];
const MOST_LOGGED = 200;

/** @param {number} face */
export function drawDie(face) {
  return svg(
    'svg',
    { class: 'die', viewBox: '0 0 12 12', role: 'img', 'aria-label': `Die: ${face}` },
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
 */
function playersPanel(seats, { player, piles = [] }) {
  return html(
    'ul',
    { class: 'players' },
    ...seats.map(({ colour, ai, remainingTime }) => {
      const strength = ai && (ai.level ? `, level ${ai.level}` : ', AI');
      return html(
        'li',
        { 'aria-current': colour === player && 'true' },
        chip(colour),
        html(
          'span',
          { class: 'who' },
          html('bdi', {}, nameOf(seats, colour)),
          html('small', {}, colour, strength),
        ),
        remainingTime && html('span', { class: 'clock', 'data-colour': colour }),
        html('b', { class: 'count' }, piles.filter(({ colours }) => colours[0] === colour).length),
      );
    }),
  );
}

/** @param {State} state */
function progressPanel({ progress = [] }) {
  return progress.map(({ kind, colour, count = 0, goal }) => {
    const text =
      kind === 'quiet'
        ? `Quiet limit: ${goal - count} moves left without a capture`
        : `${capital(`${colour}'s ${kind}`)}: ${count} of ${goal} steps`;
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
function towersPanel({ piles = [] }) {
  return piles
    .filter(({ colours }) => colours.length > 1)
    .map((pile) =>
      html('small', { class: 'tower' }, `Tower on ${pile.field}: ${describePile(pile)}`),
    );
}

/**
 * @param {Seat[]} seats
 * @param {State} state
 */
export const standingPanels = (seats, state) => [
  playersPanel(seats, state),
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
    html('h2', {}, 'Roll-off won by ', html('bdi', {}, nameOf(seats, first.colour))),
    ...rollOff.map(({ rolls }) =>
      html(
        'div',
        { class: 'row' },
        ...rolls.map(({ colour, face }) =>
          html('span', { title: colour }, chip(colour), drawDie(face)),
        ),
      ),
    ),
  );
}

/**
 * The latest first, each roll together with its move.
 * @param {Step[]} steps
 */
export function logPanel(steps) {
  const items = steps.flatMap((step, i) => {
    const { player } = step;
    if (isRoll(step) && steps[i + 1]?.player === player) return [];
    const before = steps[i - 1];
    const roll = before && isRoll(before) && before.player === player && `${before.move}: `;
    return [{ player, text: `${roll || ''}${describeAction(step)}` }];
  });
  return (
    items.length > 0 &&
    html(
      'section',
      { class: 'card' },
      html('h2', {}, 'Moves'),
      html(
        'ol',
        { class: 'log', reversed: true, start: items.length, tabindex: 0, 'data-key': 'log' },
        ...items
          .slice(-MOST_LOGGED)
          .reverse()
          .map(({ player, text }) =>
            html('li', { 'aria-label': `${player} ${text}` }, chip(player), text),
          ),
      ),
    )
  );
}
