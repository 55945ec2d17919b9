// Follows a stored game, and plays its changes back one action at a time.

import { call, follow, within } from './api.js';
import { pause } from './dom.js';
import { History } from './history.js';
import { isPaced, waitAfter } from './pace.js';
import { isAi, localColours } from './roles.js';

// With more actions to catch up on, the board jumps.
const MOST_PLAYED_BACK = 24;
// A watch ends with its game, but somebody may still take the last move back.
const LOOK_AGAIN_MS = 4000;

/**
 * @typedef {object} Moment
 * @property {Game} game The latest, which the board may not have reached yet. It has no moves.
 * @property {Listing} listing It has moves only if the board has reached the game.
 * @property {PlacedStep[]} steps The last of those that lead to the listing.
 * @property {number} length How many lead to it in all.
 * @property {boolean} isFresh Whether the last step has only just been made.
 * @property {boolean} isCurrent Whether the board has reached the game.
 */

export class LiveGame {
  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @param {(moment: Moment) => void} onMoment
   * @param {(error: Error) => void} onFailure For when the game can no longer be followed.
   */
  constructor(game, signal, onMoment, onFailure) {
    this.game = game;
    this.signal = signal;
    this.onMoment = onMoment;
    this.fail = (/** @type {Error} */ error) => error.name !== 'AbortError' && onFailure(error);
    this.history = new History();
    /** @type {number | undefined} How many actions the board shows, unless it must jump. */
    this.shownLength = undefined;
    this.hasHeard = false;
    this.isPresenting = false;
    this.wake = () => {};
    /** @type {(() => void)[]} */
    this.awaitingNews = [];
    this.watching = within(signal);
    // A browser has only six connections for all its tabs of one site.
    const onVisibility = () => (document.hidden ? this.watching.abort() : this.watch());
    document.addEventListener('visibilitychange', onVisibility, { signal });
  }

  /** Begins afresh if it is already watching. */
  async watch() {
    this.watching.abort();
    this.watching = within(this.signal);
    const { signal } = this.watching;
    const request = { name: this.game.name, changesOnly: true };
    try {
      for (;;) {
        await follow('GameService/WatchGame', request, signal, (game) => this.hear(game));
        await pause(LOOK_AGAIN_MS);
      }
    } catch (error) {
      this.fail(/** @type {Error} */ (error));
    }
  }

  /** Waits until the game and its history hold every change that has been made so far. */
  async refresh() {
    await new Promise((done) => {
      this.awaitingNews.push(() => done(undefined));
      this.watch();
    });
    await this.history.catchUp(this.game.name, this.signal);
  }

  /** @param {Game} game */
  hear(game) {
    const isNewRound = game.roundNumber !== this.game.roundNumber;
    if (isNewRound) this.history = new History();
    const kept = this.history.update(game);
    if (isNewRound || kept < (this.shownLength ?? 0)) {
      this.shownLength = undefined;
      this.wake();
    }
    if (!this.hasHeard || isNewRound || game.etag !== this.game.etag) {
      this.hasHeard = true;
      this.game = game;
      this.present().catch(this.fail);
    }
    for (const done of this.awaitingNews.splice(0)) done();
    if (document.hidden) this.watching.abort();
  }

  async present() {
    if (this.isPresenting) return;
    this.isPresenting = true;
    try {
      for (let done; done !== this.game;) {
        const { game } = this;
        if (await this.showNext(game)) done = game;
      }
    } finally {
      this.isPresenting = false;
    }
  }

  /**
   * The legal moves, unless the game has gone on.
   * @param {Game} game
   */
  async movesOf({ name, state }) {
    if (!state.player || state.chanceOutcomes) return undefined;
    const listing = await call('RulesService/ListLegalMoves', { gameName: name }, this.signal);
    return listing.state.text === state.text ? listing.moves : undefined;
  }

  /**
   * Says whether there is no more to show of this state of the game.
   * @param {Game} game
   */
  async showNext(game) {
    const { history } = this;
    const total = history.moves.length;
    const behind = total - (this.shownLength ?? total);
    // A person's clock does not wait for the playback.
    const isPressed = game.flagTime && !isAi(game, game.state.player);
    const isStep =
      behind > 0 && behind <= (isPressed ? 1 : MOST_PLAYED_BACK) && isPaced() && !document.hidden;
    const length = isStep ? total - behind + 1 : total;
    const isCurrent = length === total;
    const [hasSteps, moves] = await Promise.all([
      history.catchUp(game.name, this.signal),
      isCurrent ? this.movesOf(game) : undefined,
    ]);
    if (!hasSteps || game !== this.game) return true;

    const steps = history.steps.filter(({ index }) => index < length);
    const step = steps[steps.length - 1];
    const state = isCurrent ? game.state : (step.state ?? {});
    this.shownLength = length;
    this.onMoment({ game, listing: { state, moves }, steps, length, isFresh: isStep, isCurrent });
    if (isStep && (isAi(game, state.player) || !isCurrent)) {
      const wait = pause(waitAfter(step, localColours(game).includes(step.player)));
      await Promise.race([wait, new Promise((done) => (this.wake = () => done(undefined)))]);
    }
    return isCurrent;
  }
}
