// The page of a stored game. It acts only when the user does, so it can as well watch others' games.

import { Advice } from './advice.js';
import { CODES, call, hasCode } from './api.js';
import { boardView } from './boards.js';
import { changeGame } from './changes.js';
import { ask, notify } from './dialogs.js';
import { button, fill, html } from './dom.js';
import { LiveGame } from './live_game.js';
import { clockOf, drawDie, logPanel, rollOffPanel, standingPanels } from './panels.js';
import { settleMove, showLinks } from './questions.js';
import { showSeries } from './series.js';
import { capital, describeMove, describeOutcome, isPass, isRoll, nameOf } from './words.js';

/** @type {LegalMove[]} */
const NO_MOVES = [];

class Table {
  /**
   * @param {Game} game
   * @param {Board} board
   * @param {boolean} mayAct
   * @param {AbortSignal} signal
   */
  constructor(game, board, mayAct, signal) {
    this.mayAct = mayAct;
    this.signal = signal;
    this.isBusy = false;
    /** @type {import('./live_game.js').Moment} */
    this.moment = {
      game,
      listing: game,
      last: undefined,
      steps: [],
      isFresh: false,
      isCurrent: false,
    };
    /** @type {Scene['notes']} */
    this.notes = undefined;
    this.board = boardView(board, (moves) => this.choose(moves));
    this.advice = new Advice(signal, (notes) => {
      this.notes = notes;
      this.drawBoard();
    });
    this.live = new LiveGame(
      game,
      signal,
      (moment) => this.show(moment),
      (error) => this.giveUp(error),
    );
    this.status = html('h1', { class: 'status', 'aria-live': 'polite' });
    this.turn = html('div', { class: 'turn' });
    this.players = html('section', { class: 'card' });
    this.series = html('section', { class: 'card', hidden: true });
    this.more = html('div', { class: 'stack' });
    this.element = html(
      'div',
      { class: 'table' },
      html('div', { class: 'stage' }, this.board.element),
      html(
        'div',
        { class: 'stack' },
        html('section', { class: 'card' }, this.status, this.turn),
        this.players,
        this.series,
        this.advice.element,
        this.more,
      ),
    );

    const ticker = setInterval(() => this.drawClocks(), 250);
    signal.addEventListener('abort', () => clearInterval(ticker));
    document.addEventListener('keydown', (event) => this.onKey(event), { signal });
  }

  get isUsersTurn() {
    const {
      game: { seats },
      listing: { state },
      isCurrent,
    } = this.moment;
    return (
      this.mayAct &&
      isCurrent &&
      !this.isBusy &&
      seats.some(({ colour, ai }) => colour === state.player && !ai)
    );
  }

  /** @param {import('./live_game.js').Moment} moment */
  show(moment) {
    this.moment = moment;
    this.isBusy = false;
    this.element.setAttribute('data-length', `${moment.steps.length}`);
    const { game, listing, isCurrent } = moment;
    const hasChoice = this.isUsersTurn || (!this.mayAct && isCurrent);
    this.advice.setSubject(hasChoice ? { position: game.position, listing } : undefined);
    this.drawPanels();
    if (isCurrent && (this.series.hidden || game.state.outcome))
      showSeries(this.series, game, this.mayAct, this.signal);
  }

  /** @param {Error} error */
  giveUp({ message }) {
    this.mayAct = false;
    this.advice.setSubject(undefined);
    fill(this.status, 'This game can no longer be shown');
    fill(this.turn, html('p', {}, capital(message)));
    fill(this.more);
  }

  drawBoard() {
    const { listing, last, isFresh } = this.moment;
    const moves = (this.isUsersTurn && listing.moves) || NO_MOVES;
    this.board.show({ state: listing.state, moves, last, isFresh, notes: this.notes });
  }

  drawPanels() {
    const {
      game,
      listing: { state },
      steps,
    } = this.moment;
    const hadFocus = this.turn.contains(document.activeElement);
    fill(this.status, state.die ? drawDie(state.die) : undefined, html('bdi', {}, this.headline()));
    fill(this.turn, ...(this.isUsersTurn ? this.turnControls() : []));
    if (hadFocus) this.board.element.focus({ preventScroll: true });
    fill(this.players, ...standingPanels(game.seats, state));
    const isEarly = steps.length < 2 * game.seats.length + 2;
    fill(
      this.more,
      isEarly && rollOffPanel(game),
      this.gameControls(),
      logPanel(steps),
      !isEarly && rollOffPanel(game),
    );
    this.drawClocks();
  }

  headline() {
    const {
      game: { seats },
      listing: {
        state: { outcome, player = '', chanceOutcomes },
      },
    } = this.moment;
    if (outcome) return describeOutcome(outcome, seats);
    return `${nameOf(seats, player)} to ${chanceOutcomes ? 'roll' : 'move'}`;
  }

  drawClocks() {
    const { game } = this.moment;
    for (const seat of game.seats) {
      const clock = this.players.querySelector(`.clock[data-colour="${seat.colour}"]`);
      if (clock) clock.textContent = clockOf(game, seat);
    }
  }

  turnControls() {
    const {
      game,
      listing: {
        state: { chanceOutcomes },
        moves = [],
      },
    } = this.moment;
    if (chanceOutcomes && game.physicalDie) {
      return [
        html('p', {}, 'What did the die show?'),
        ...chanceOutcomes.map((face) => button(face, () => this.tellRoll(face))),
      ];
    }
    if (chanceOutcomes) {
      return [button('Roll', () => this.change('RollDie'), { class: 'primary', title: 'Key: R' })];
    }
    if (moves.some(isPass)) {
      return [
        html('p', {}, moves.length === 1 ? 'There is no move.' : 'Move, or pass.'),
        button('Pass', () => this.choose(moves.filter(isPass)), {
          class: 'primary',
          title: 'Key: P',
        }),
      ];
    }
    if (!moves[0].fromField) return [];
    const isLapOffered = moves.some(({ effects }) => effects?.includes('announces_lap'));
    return [
      html(
        'p',
        {},
        'Choose a pile, and then where it goes.',
        isLapOffered && ' You may announce a lap (↻), which wins back your lost hats.',
      ),
      html(
        'details',
        {},
        html('summary', {}, 'All moves'),
        html(
          'div',
          { class: 'row' },
          ...moves.map((move) => button(describeMove(move), () => this.choose([move]))),
        ),
      ),
    ];
  }

  gameControls() {
    const { game, steps } = this.moment;
    const route = this.mayAct ? 'review' : 'watch/review';
    const review =
      steps.length > 0 && html('a', { class: 'button', href: `#${route}/${game.name}` }, 'Review');
    if (!this.mayAct)
      return html('div', { class: 'row' }, review, html('small', {}, 'You are watching.'));
    const people = game.seats.filter(({ ai }) => !ai).map(({ colour }) => colour);
    const choice = steps.findLast(
      (step) => people.includes(step.player) && !step.forced && (game.physicalDie || !isRoll(step)),
    );
    const leaver = people.find((colour) => colour === game.state.player) ?? people[0];
    return html(
      'div',
      { class: 'row' },
      button('Undo', () => this.change('UndoMove', { player: choice?.player }), {
        disabled: !choice,
      }),
      button('Resign', () => this.resign(leaver), { disabled: !leaver || !game.state.player }),
      button('Share', () => showLinks(game.name, this.signal)),
      review,
    );
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const {
      game,
      listing: { state, moves = [] },
    } = this.moment;
    if (
      !this.isUsersTurn ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector('dialog')
    )
      return;
    const key = event.key.toLowerCase();
    if (key === 'r' && state.chanceOutcomes && !game.physicalDie) this.change('RollDie');
    else if (key === 'p' && moves.some(isPass)) this.choose(moves.filter(isPass));
    else if (game.physicalDie && state.chanceOutcomes?.includes(key)) {
      this.tellRoll(key);
    } else if (key.startsWith('arrow') && event.target === document.body) {
      this.board.element.focus({ preventScroll: true });
      this.board.element.dispatchEvent(new KeyboardEvent('keydown', { key: event.key }));
    }
  }

  /** @param {LegalMove[]} moves */
  async choose(moves) {
    const { moment } = this;
    const chosen = await settleMove(moves);
    if (chosen && moment === this.moment) await this.change('ApplyMove', { move: chosen.move });
  }

  /** @param {string} face What the die on the table showed, whatever it did before an undo. */
  tellRoll(face) {
    return this.change('RollDie', { face: Number(face), overrule: true });
  }

  /** @param {string} player */
  async resign(player) {
    const question = `Resign for ${nameOf(this.moment.game.seats, player)}?`;
    if (await ask(question, [['Resign', true]]))
      await this.change('ResignGame', { player, etag: '' });
  }

  /**
   * The game that results comes by way of the watch, like any other.
   * @param {import('./changes.js').Method} method
   * @param {object} fields
   */
  async change(method, fields = {}) {
    if (this.isBusy) return;
    const { game } = this.moment;
    this.isBusy = true;
    this.drawBoard();
    try {
      await changeGame(game, method, fields, this.signal);
      if (game.state.outcome) this.live.watch();
    } catch (error) {
      this.isBusy = false;
      this.drawBoard();
      if (!hasCode(error, CODES.ABORTED)) throw error;
      notify('The game had moved on, so that was not done');
      this.live.watch();
    }
  }
}

/**
 * @param {string} name
 * @param {boolean} mayAct
 * @param {AbortSignal} signal
 */
export async function tablePage(name, mayAct, signal) {
  const [game, board] = await Promise.all([
    call('GameService/GetGame', { name }, signal),
    call('RulesService/GetBoard', { gameName: name }, signal),
  ]);
  const table = new Table(game, board, mayAct, signal);
  table.drawBoard();
  table.drawPanels();
  table.live.watch();
  return table.element;
}
