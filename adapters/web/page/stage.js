// The board of an analysis, which shows any ply of the tree once the API has told how it stands.

import { within } from './api.js';
import { boardView } from './boards.js';
import { html } from './dom.js';
import { latest, moveNamed } from './tree.js';

/** @type {LegalMove[]} */
const NO_MOVES = [];

export class Stage {
  /**
   * @param {import('./lines.js').Lines} lines
   * @param {Board} board
   * @param {(moves: LegalMove[]) => void} onChoose
   * @param {AbortSignal} signal
   */
  constructor(lines, board, onChoose, signal) {
    this.lines = lines;
    this.signal = signal;
    this.loading = within(signal);
    /** @type {Ply | undefined} Undefined while another is on its way. */
    this.shown = undefined;
    /** @type {Scene} */
    this.scene = { state: {}, moves: NO_MOVES };
    this.view = boardView(board, (moves) => this.shown && onChoose(moves));
    this.element = html('div', { class: 'stage' }, this.view.element);
  }

  /**
   * Rejects with an AbortError if another ply is asked for in the meantime.
   * @param {Ply} ply
   * @param {boolean} mayMove
   */
  async show(ply, mayMove) {
    const isFresh = this.shown !== undefined && this.shown === ply.parent;
    this.shown = undefined;
    this.loading.abort();
    this.loading = within(this.signal);
    const { signal } = this.loading;
    // After a roll or a pass, the move before it is still the last thing that happened on the board.
    const moved = latest(ply, ({ step }) => step?.kind === 'ACTION_KIND_MOVE');
    if (moved.parent) await this.lines.listingOf(moved.parent, signal);
    if (ply.parent) await this.lines.listingOf(ply.parent, signal);
    const listing = await this.lines.listingOf(ply, signal);
    signal.throwIfAborted();
    this.shown = ply;
    this.scene = {
      state: listing.state,
      moves: (mayMove && listing.moves) || NO_MOVES,
      last: moveNamed(moved.parent, moved.step?.move),
      isFresh: isFresh && moved === ply,
    };
    this.view.show(this.scene);
    return listing;
  }

  /** @param {MarkedMoves} marked */
  mark({ from, best, played }) {
    this.add({ marks: { best: moveNamed(from, best), played: moveNamed(from, played) } });
  }

  /** @param {Pick<Scene, 'marks' | 'notes'>} more */
  add(more) {
    if (!this.shown) return;
    this.scene = { ...this.scene, ...more };
    this.view.show(this.scene);
  }
}
