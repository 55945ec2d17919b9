// Begins a game or a series, and goes to its table.

import { call, newRequestId } from './api.js';
import { randomOpening } from './opening.js';

/**
 * @typedef {object} Wish
 * @property {GamePosition} position
 * @property {number} roundCount
 * @property {string} [scoring]
 * @property {Seat[]} seats
 * @property {string[]} invited The colours that are played by a link.
 * @property {boolean} [hasRandomOpening]
 * @property {boolean} [physicalDie]
 * @property {TimeControl} [timeControl]
 */

/** @type {string | undefined} */
let gameWithNewLinks;

/**
 * Whether this game has just been made with links that nobody has seen. True only once.
 * @param {string} name
 */
export function takeNewLinks(name) {
  const isNew = gameWithNewLinks === name;
  gameWithNewLinks = undefined;
  return isNew;
}

/**
 * @param {Wish} wish
 * @param {AbortSignal} signal
 */
async function create(wish, signal) {
  const { position, roundCount, scoring, seats, physicalDie, timeControl } = wish;
  const { rules = {} } = position;
  const table = { seats, physicalDie, timeControl };
  const requestId = newRequestId();
  if (roundCount > 1) {
    const series = { rules, roundCount, scoring, ...table };
    const { name } = await call('GameService/CreateSeries', { series, requestId }, signal);
    return call('GameService/StartRound', { name, requestId }, signal);
  }
  const moves = wish.hasRandomOpening ? await randomOpening(rules, signal) : undefined;
  const labels = moves && { opening: 'random', given: `${moves.length}` };
  const game = { position: { ...position, moves }, labels, ...table };
  return call('GameService/CreateGame', { game, requestId }, signal);
}

/**
 * @param {Wish} wish
 * @param {AbortSignal} signal
 */
export async function startGame(wish, signal) {
  const { name } = await create(wish, signal);
  for (const colour of wish.invited) {
    await call('GameService/ShareGame', { name, colour, changesOnly: true }, signal);
    gameWithNewLinks = name;
  }
  location.hash = name;
}

/**
 * The same players, rules and clock once more, with a new roll-off or opening if there was one.
 * @param {Game} game
 * @param {Series | undefined} series That it ended.
 * @param {AbortSignal} signal
 */
export function playAgain(game, series, signal) {
  const {
    position: { rules, start },
    rollOff,
    labels,
    physicalDie,
    timeControl,
  } = game;
  const options = { ...rules?.options };
  if (rollOff) delete options.first;
  const seats = (series ?? game).seats.map(({ colour, participant, ai }) => ({
    colour,
    participant,
    ai,
  }));
  // In a series the colours have gone round since the first round.
  const isInvited = (/** @type {Seat} */ { colour, participant }) =>
    game.seats.some(
      (seat) =>
        seat.seatName && (series ? seat.participant === participant : seat.colour === colour),
    );
  return startGame(
    {
      position: { rules: series?.rules ?? { ...rules, options }, start },
      roundCount: series?.roundCount ?? 1,
      scoring: series?.scoring,
      seats,
      invited: seats.filter(isInvited).map(({ colour }) => colour),
      hasRandomOpening: labels?.opening === 'random',
      physicalDie,
      timeControl,
    },
    signal,
  );
}
