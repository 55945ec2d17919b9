// Has the API replay the lines of a tree, and tell how each ply stands.

import { call } from './api.js';
import { t } from './language.js';
import { childOf, latest, movesOf, newRoot, pathBetween } from './tree.js';

const STEPS_A_PAGE = 20000;
const MOST_VARIATIONS = 10000;
// In a long game a position's text is noted this far back, so that the next steps back are short.
const STRIDE = 64;

/** A line that the API refuses. */
export class IllegalLine extends Error {
  /** @param {Refusal} refusal */
  constructor({ message, details: [detail] = [] }) {
    super(detail?.field ? message.replace(`${detail.field}: `, '') : message);
    this.moveNumber = detail?.moveNumber;
  }
}

/**
 * ApplyMoves, with an error that tells which move is at fault.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function applyMoves(request, signal) {
  const { results } = await call('RulesService/BatchApplyMoves', { requests: [request] }, signal);
  const [{ response, error = { message: '' } }] = results;
  if (!response) throw new IllegalLine(error);
  return response;
}

export class Lines {
  /**
   * @param {GamePosition} opening The rules and the start, in the API's spelling.
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor({ rules, start }, { sides = [], traits }, signal) {
    this.sides = sides;
    this.traits = traits;
    this.rules = rules;
    this.start = start;
    this.signal = signal;
    this.root = newRoot();
    /** @type {Ply[]} The start, and then the game's plies. */
    this.game = [this.root];
  }

  get gameEnd() {
    return this.game[this.game.length - 1];
  }

  /**
   * With its whole history.
   * @param {Ply} ply
   * @returns {GamePosition}
   */
  historyOf(ply) {
    return { rules: this.rules, start: this.start, moves: movesOf(pathBetween(undefined, ply)) };
  }

  /**
   * From the nearest known position, so that it is short however long the game is.
   * @param {Ply} ply
   * @returns {GamePosition}
   */
  positionOf(ply) {
    // The text of a finished game need not say how it ended.
    const known = latest(ply.parent ?? ply, ({ text }) => text);
    const start = known.text ?? this.start;
    return { rules: this.rules, start, moves: movesOf(pathBetween(known, ply)) };
  }

  /**
   * @param {Ply} ply
   * @param {AbortSignal} signal
   */
  async listingOf(ply, signal) {
    if (ply.listing) return ply.listing;
    const list = (/** @type {Ply} */ at, /** @type {boolean} */ brief) =>
      call('RulesService/ListLegalMoves', { position: this.positionOf(at), brief }, signal);
    if (ply.depth - latest(ply, ({ text }) => text).depth > 2 * STRIDE) {
      const earlier = latest(ply, ({ depth }) => depth === ply.depth - STRIDE);
      earlier.text = (await list(earlier, true)).state.text;
    }
    const listing = await list(ply, false);
    ply.text = listing.state.text;
    return (ply.listing ??= listing);
  }

  /**
   * Adds moves as they were written, perhaps without forced passes.
   * @param {Ply} from
   * @param {string[]} moves
   * @returns {Promise<Ply[]>} `from`, and the ply after each of them.
   */
  async add(from, moves) {
    const request = { position: this.positionOf(from), moves, changesOnly: true };
    /** @type {Step[]} */
    let steps = [];
    let pageToken = '';
    do {
      const page = await applyMoves({ ...request, pageSize: STEPS_A_PAGE, pageToken }, this.signal);
      steps = steps.concat(page.steps ?? []);
      pageToken = page.nextPageToken ?? '';
    } while (pageToken);
    const written = [from];
    let ply = from;
    for (const step of steps) {
      ply = childOf(ply, step);
      if (!step.forced || moves[written.length - 1]?.toLowerCase() === step.move) written.push(ply);
    }
    return written;
  }

  /**
   * Takes in a game. A variation that cannot be played is left out, and spoils nothing else.
   * @param {Analysis} analysis
   */
  async load({ position: { moves = [] }, variations = [], at: [line, count] = [0, 0] }) {
    if (variations.length > MOST_VARIATIONS) {
      throw new Error(t('A game has at most {most} variations', { most: MOST_VARIATIONS }));
    }
    const written = [await this.add(this.root, moves)];
    this.game = [this.root, ...pathBetween(undefined, written[0][written[0].length - 1])];
    for (const ply of this.game) ply.isInGame = true;
    /** @type {string[]} */
    const problems = [];
    for (const variation of variations) {
      const from = written[variation.parent]?.[variation.after];
      try {
        if (!from) throw new IllegalLine({ message: t('it begins where its line has no move') });
        written.push(await this.add(from, variation.moves));
      } catch (error) {
        if (!(error instanceof IllegalLine)) throw error;
        problems.push(error.message);
        written.push([]);
      }
    }
    return { current: written[line]?.[count] ?? this.root, problems };
  }
}
