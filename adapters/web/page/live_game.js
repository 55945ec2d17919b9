// Follows a stored game, and plays its changes back one action at a time.

import { call, follow, within } from './api.js';
import { momentOf } from './boards.js';
import { pause, wantsMotion } from './dom.js';

// An AI answers at once, too fast for a person to see what happened.
const PACE_MS = 520;
// With more actions to catch up on, the board jumps.
const MOST_PLAYED_BACK = 24;
// A watch ends with its game, but somebody may still take the last move back.
const LOOK_AGAIN_MS = 4000;

/**
 * @typedef {object} Moment
 * @property {Game} game The latest, which the board may not have reached yet.
 * @property {Listing} listing
 * @property {LegalMove | undefined} last
 * @property {Step[]} steps Those that lead to the listing.
 * @property {boolean} isFresh Whether the last move has only just been made.
 * @property {boolean} isCurrent Whether the board has reached the game.
 */

/**
 * @param {Game} game
 * @param {string | undefined} player
 */
export const isAi = ({ seats }, player) => seats.some(({ ai, colour }) => ai && colour === player);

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
    /** @type {string[] | undefined} */
    this.shownMoves = undefined;
    this.isPresenting = false;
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
    const onGame = (/** @type {Game} */ game) => {
      const isKnown = game.etag === this.game.etag && this.shownMoves;
      this.game = game;
      if (!isKnown) this.present().catch(this.fail);
      if (document.hidden) this.watching.abort();
    };
    try {
      for (;;) {
        await follow('GameService/WatchGame', { name: this.game.name }, signal, onGame);
        await pause(LOOK_AGAIN_MS);
      }
    } catch (error) {
      this.fail(/** @type {Error} */ (error));
    }
  }

  async present() {
    if (this.isPresenting) return;
    this.isPresenting = true;
    try {
      for (let reached; reached !== this.game;) {
        const { game } = this;
        if (await this.showNext(game)) reached = game;
      }
    } finally {
      this.isPresenting = false;
    }
  }

  /**
   * Says whether the board has reached the game.
   * @param {Game} game
   */
  async showNext(game) {
    const { position } = game;
    const moves = position.moves ?? [];
    const shown = this.shownMoves;
    const behind = shown?.every((move, i) => move === moves[i]) ? moves.length - shown.length : 0;
    // A person's clock does not wait for the playback.
    const isPressed = game.flagTime && !isAi(game, game.state.player);
    const isStep =
      behind > 0 &&
      behind <= (isPressed ? 1 : MOST_PLAYED_BACK) &&
      wantsMotion() &&
      !document.hidden;
    const length = isStep ? moves.length - behind + 1 : moves.length;
    const { steps = [] } = await call('RulesService/ApplyMoves', { position }, this.signal);
    const { listing, last } = await momentOf(position, steps.slice(0, length), this.signal);

    this.shownMoves = moves.slice(0, length);
    const isCurrent = length === moves.length;
    const isFresh = isStep && last?.move === moves[length - 1];
    this.onMoment({ game, listing, last, steps: steps.slice(0, length), isFresh, isCurrent });
    if (isStep && (isAi(game, listing.state.player) || !isCurrent)) await pause(PACE_MS);
    return isCurrent;
  }
}
