// A random but even opening, as in XOT: eight moves, after which neither side leads by more than two.

import { call } from './api.js';

const LENGTH = 8;
const MOST_LEAD = 2;
const LIMITS = { depth: 10, noBook: true };
const MOST_CANDIDATES = 64;

/** @param {GameType} type */
export const hasRandomOpenings = ({ traits }) => traits.scoreUnit === 'disc';

/**
 * @template T
 * @param {T[]} items
 * @returns {T | undefined}
 */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/**
 * @param {Rules} rules
 * @param {AbortSignal} signal
 */
export async function randomOpening(rules, signal) {
  for (;;) {
    /** @type {{rules: Rules, moves: string[]}} */
    const position = { rules, moves: [] };
    while (position.moves.length < LENGTH - 1) {
      const { moves = [] } = await call(
        'RulesService/ListLegalMoves',
        { position, brief: true },
        signal,
      );
      position.moves.push(moves[Math.floor(Math.random() * moves.length)].move);
    }
    // One search judges every possible last move.
    const request = { position, limits: LIMITS, candidateCount: MOST_CANDIDATES };
    const { candidates = [] } = await call('SuggestionService/SuggestMove', request, signal);
    const even = anyOf(candidates.filter(({ score = 0 }) => Math.abs(score) <= MOST_LEAD));
    if (even) return [...position.moves, even.move];
  }
}
