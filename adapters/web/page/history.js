// A stored game's moves, and its latest steps in full. Keeping up costs the same in a game of any length.

import { call } from './api.js';

const MOST_STEPS = 140;
// When undos have left fewer, earlier ones are fetched.
const FEWEST_STEPS = 40;

/**
 * @param {string} gameName
 * @param {number} first The index of the first step wanted.
 * @param {number} pageSize
 * @param {AbortSignal} signal
 */
export async function stepsOf(gameName, first, pageSize, signal) {
  const request = { gameName, pageToken: `${first}`, pageSize, allStates: true, allDetails: true };
  return (await call('RulesService/ApplyMoves', request, signal)).steps ?? [];
}

export class History {
  constructor() {
    /** @type {string[]} */
    this.moves = [];
    /** @type {PlacedStep[]} A run of them, which ends with the moves once it has caught up. */
    this.steps = [];
    /** @type {State | undefined} The state before any move, if it has been seen. */
    this.start = undefined;
  }

  /**
   * Says how many moves stay. A watch that begins again sends them all anew.
   * @param {Game} game A message of a watch for changes only.
   */
  update({ historyChange: { keptCount = 0, addedMoves = [] } = {}, state }) {
    let kept = keptCount;
    while (kept < this.moves.length && this.moves[kept] === addedMoves[kept - keptCount]) kept++;
    this.moves.length = kept;
    for (const move of addedMoves.slice(kept - keptCount)) this.moves.push(move);
    this.steps = this.steps.filter(({ index }) => index < kept);
    if (!this.moves.length) this.start = state;
    return kept;
  }

  get end() {
    return (this.steps.at(-1)?.index ?? -1) + 1;
  }

  /**
   * Says whether it did. It does not if the game has changed meanwhile, which the watch will tell.
   * @param {string} name
   * @param {AbortSignal} signal
   */
  async catchUp(name, signal) {
    const { length } = this.moves;
    const isThin = this.steps.length < Math.min(FEWEST_STEPS, this.end);
    const isAfresh = isThin || length - this.end > MOST_STEPS;
    const first = isAfresh ? Math.max(0, length - MOST_STEPS) : this.end;
    if (first === length) return true;
    const fetched = await stepsOf(name, first, length - first, signal);
    const steps = isAfresh ? [] : this.steps.filter(({ index }) => index < first);
    if (!isAfresh && this.end !== first) return this.end === this.moves.length;
    for (const [i, step] of fetched.entries()) {
      const index = first + i;
      if (step.move !== this.moves[index]) break;
      steps.push({ ...step, index, before: index ? steps.at(-1)?.state : this.start });
    }
    this.steps = steps.slice(-MOST_STEPS);
    return this.end === this.moves.length;
  }
}
