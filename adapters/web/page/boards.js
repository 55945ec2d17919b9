// The board for a game, and what stands on it at any point of its history.

import { call } from './api.js';
import { gridBoard } from './grid_board.js';
import { trackBoard } from './track_board.js';

/**
 * @param {Board} board
 * @param {(moves: LegalMove[]) => void} onChoose
 */
export const boardView = (board, onChoose) =>
  board.traits.boardStyle === 'BOARD_STYLE_TRACK'
    ? trackBoard(board, onChoose)
    : gridBoard(board, onChoose);

/**
 * The state and the legal moves after `steps`, which begin the position, and the move that led there.
 * @param {GamePosition} position
 * @param {Step[]} steps
 * @param {AbortSignal} signal
 * @returns {Promise<{listing: Listing, last: LegalMove | undefined}>}
 */
export async function momentOf(position, steps, signal) {
  const moves = position.moves ?? [];
  const listingAt = (/** @type {number} */ end) =>
    call(
      'RulesService/ListLegalMoves',
      { position: { ...position, moves: moves.slice(0, end) } },
      signal,
    );
  // After a roll or a pass, the move before it is still the last thing that happened on the board.
  const index = steps.findLastIndex(({ kind }) => kind === 'ACTION_KIND_MOVE');
  const [listing, before] = await Promise.all([
    listingAt(steps.length),
    index >= 0 && listingAt(index),
  ]);
  return {
    listing,
    last: before ? before.moves?.find(({ move }) => move === moves[index]) : undefined,
  };
}
