// Changes a stored game, as long as it is the game that the user saw.

import { CODES, call, hasCode, newRequestId } from './api.js';
import { stepsOf } from './history.js';
import { isAi, localColours } from './roles.js';
import { isRoll } from './words.js';

/** @typedef {'RollDie' | 'ApplyMove' | 'UndoMove' | 'ResignGame'} Method */

const MOST_UNSEEN_STEPS = 1000;

/**
 * @param {Game} seen
 * @param {Method} method
 * @param {object} fields
 * @param {AbortSignal} signal
 */
export function changeGame({ name, etag }, method, fields, signal) {
  const request = { name, etag, requestId: newRequestId(), changesOnly: true, ...fields };
  return call(`GameService/${method}`, request, signal);
}

/**
 * Whatever has happened in the game meanwhile. But a seat's name may have passed to another round.
 * @param {Game} seen
 * @param {string} player
 * @param {AbortSignal} signal
 */
export async function resignFrom(seen, player, signal) {
  for (let game = seen; ;) {
    try {
      const etag = game.ownColour ? game.etag : '';
      await changeGame(game, 'ResignGame', { player: game.ownColour ? '' : player, etag }, signal);
      return;
    } catch (error) {
      if (!hasCode(error, CODES.ABORTED)) throw error;
      game = await call('GameService/GetGame', { name: seen.name, changesOnly: true }, signal);
      if (game.roundNumber !== seen.roundNumber) throw error;
    }
  }
}

/**
 * The colour at this screen that last made a choice, if there is one to take back.
 * @param {Game} game
 * @param {PlacedStep[]} steps The latest.
 */
export function lastChooser(game, steps) {
  if (game.seriesName && game.state.outcome) return undefined;
  const colours = localColours(game);
  const givenCount = Number(game.labels?.given) || 0;
  const choice = steps.findLast(
    (step) =>
      colours.includes(step.player) &&
      step.index >= givenCount &&
      !step.forced &&
      (game.physicalDie || !isRoll(step)),
  );
  return choice?.player ?? (steps[0]?.index > givenCount ? colours[0] : undefined);
}

/**
 * The game as it now stands, if only AI seats have acted since it was seen.
 * @param {Game} seen
 * @param {PlacedStep} last Its last step.
 * @param {AbortSignal} signal
 */
async function afterAiMoves({ name }, last, signal) {
  const game = await call('GameService/GetGame', { name, changesOnly: true }, signal);
  const [same, ...unseen] = await stepsOf(name, last.index, MOST_UNSEEN_STEPS, signal);
  const isSameGame =
    same?.state?.text === last.state?.text && unseen.every(({ player }) => isAi(game, player));
  return isSameGame ? game : undefined;
}

/**
 * Takes back the last choice made at this screen, and all that followed it.
 * @param {Game} seen
 * @param {PlacedStep[]} steps Its latest.
 * @param {AbortSignal} signal
 */
export async function undoChoice(seen, steps, signal) {
  const player = lastChooser(seen, steps);
  if (!player) return;
  for (let game = seen; ;) {
    try {
      await changeGame(game, 'UndoMove', { player }, signal);
      return;
    } catch (error) {
      // The AI answers before the page has heard of it, and an undo takes those answers back anyway.
      const later =
        hasCode(error, CODES.ABORTED) &&
        (await afterAiMoves(game, steps[steps.length - 1], signal));
      if (!later) throw error;
      game = later;
    }
  }
}
