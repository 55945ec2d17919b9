// The board for a game.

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
