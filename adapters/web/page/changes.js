// Changes a stored game, as long as it is the game that the user saw.

import { CODES, call, hasCode, newRequestId } from './api.js';
import { isAi } from './live_game.js';

/** @typedef {'RollDie' | 'ApplyMove' | 'UndoMove' | 'ResignGame'} Method */

/**
 * The game as it now stands, if only AI seats have acted since it was seen.
 * @param {Game} seen
 * @param {AbortSignal} signal
 */
async function afterAiMoves(seen, signal) {
  const game = await call('GameService/GetGame', { name: seen.name }, signal);
  const { steps = [] } = await call('RulesService/ApplyMoves', { position: game.position }, signal);
  const known = seen.position.moves ?? [];
  const isSameGame =
    known.every((move, i) => move === steps[i]?.move) &&
    steps.slice(known.length).every(({ player }) => isAi(game, player));
  return isSameGame ? game : undefined;
}

/**
 * @param {Game} seen
 * @param {Method} method
 * @param {object} fields
 * @param {AbortSignal} signal
 */
export async function changeGame(seen, method, fields, signal) {
  const request = { name: seen.name, requestId: newRequestId(), ...fields };
  for (let game = seen; ;) {
    try {
      return await call(`GameService/${method}`, { etag: game.etag, ...request }, signal);
    } catch (error) {
      // The AI answers before the page has shown it, and an undo takes those answers back anyway.
      const isOvertaken = method === 'UndoMove' && hasCode(error, CODES.ABORTED);
      const later = isOvertaken && (await afterAiMoves(game, signal));
      if (!later) throw error;
      game = later;
    }
  }
}
