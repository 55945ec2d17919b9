// The page of a stored game. It acts only when the user does, so it can as well watch others' games.

import { Advice } from './advice.js';
import { CODES, call, hasCode } from './api.js';
import { boardView } from './boards.js';
import { changeGame, resignFrom, undoChoice } from './changes.js';
import { Controls } from './controls.js';
import { cancelQuestions, notify } from './dialogs.js';
import { chip, fill, html } from './dom.js';
import { guideCard } from './guide.js';
import { t } from './language.js';
import { LiveGame } from './live_game.js';
import { Log } from './log.js';
import { playAgain, takeNewLinks } from './new_game.js';
import { paceField } from './pace.js';
import {
  clockOf,
  drawDie,
  playersPanel,
  progressPanel,
  rollOffPanel,
  towersPanel,
} from './panels.js';
import { askAmongAll, askWhoResigns, settleMove } from './questions.js';
import { isOwner, localColours } from './roles.js';
import { SeriesCard } from './series.js';
import { showLinks } from './sharing.js';
import { gameOver, headline, othersTurn, usersTurn } from './turn.js';
import { capital, describeOutcome, isPass } from './words.js';

/** @typedef {import('./live_game.js').Moment} Moment */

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
    this.board = board;
    this.mayAct = mayAct;
    this.signal = signal;
    /** From a change until the board shows it. */
    this.isBusy = false;
    this.isListingMoves = false;
    /** The changes asked for, one after the other. */
    this.changes = Promise.resolve();
    /** @type {Moment} */
    this.moment = {
      game,
      listing: { state: game.state },
      steps: [],
      length: 0,
      isFresh: false,
      isCurrent: false,
    };
    /** @type {Scene['notes']} */
    this.notes = undefined;
    this.live = new LiveGame(
      game,
      signal,
      (moment) => this.show(moment),
      (error) => this.giveUp(error),
    );

    this.view = boardView(board, (moves) => this.choose(moves));
    this.advice = new Advice(signal, (notes) => {
      this.notes = notes;
      this.drawBoard();
    });
    this.status = html('h1', { class: 'status', 'aria-live': 'polite' });
    this.mover = html('span');
    this.clock = html('b', { class: 'running' });
    this.turn = html('div', { class: 'turn' });
    this.log = new Log();
    this.controls = new Controls(game, mayAct, {
      undo: () => this.undo(),
      resign: () => this.resign(),
      share: () => showLinks(this.moment.game, signal),
      help: () => this.showGuide(),
    });
    this.players = html('section', { class: 'card' });
    this.series = new SeriesCard(mayAct, signal, () => this.drawTurn());
    this.towers = html('section', { class: 'card towers' });
    this.guide = guideCard(board, game.position.rules ?? {});
    this.rollOff = html('div', { class: 'stack' });
    this.element = html(
      'div',
      { class: 'table' },
      html('div', { class: 'stage' }, this.view.element),
      html(
        'div',
        { class: 'stack' },
        html(
          'section',
          { class: 'card now' },
          html('div', { class: 'head' }, this.status, this.clock, this.mover),
          this.turn,
          this.log.element,
        ),
        this.controls.element,
        this.players,
        this.series.element,
        !game.ownColour && this.advice.element,
        this.towers,
        this.guide,
        this.rollOff,
        html('section', { class: 'card' }, paceField()),
      ),
    );

    const ticker = setInterval(() => this.drawClocks(), 250);
    signal.addEventListener('abort', () => clearInterval(ticker));
    document.addEventListener('keydown', (event) => this.onKey(event), { signal });
  }

  get isUsersTurn() {
    const { game, listing, isCurrent } = this.moment;
    return (
      this.mayAct &&
      isCurrent &&
      !this.isBusy &&
      localColours(game).includes(listing.state.player ?? '')
    );
  }

  /** @param {Moment} moment */
  show(moment) {
    const { game, listing, length, isCurrent } = moment;
    this.tellOfJump(moment);
    if (this.isListingMoves) cancelQuestions();
    this.moment = moment;
    this.isBusy = false;
    this.element.setAttribute('data-length', `${length}`);
    const hasChoice = !game.ownColour && (this.isUsersTurn || (!this.mayAct && isCurrent));
    const position = { rules: game.position.rules, start: listing.state.text };
    this.advice.setSubject(hasChoice ? { position, listing, sides: this.board.sides } : undefined);
    this.drawPanels();
    if (isCurrent) this.series.show(game);
  }

  /**
   * Explains a board that goes back without the user's doing.
   * @param {Moment} next
   */
  tellOfJump(next) {
    const {
      game: {
        roundNumber,
        state: { outcome },
        seats,
      },
      length,
    } = this.moment;
    if (next.game.roundNumber !== roundNumber) {
      const news = t('Round {number} has begun.', { number: next.game.roundNumber ?? 0 });
      notify(outcome ? `${describeOutcome(outcome, seats, this.board.sides)}. ${news}` : news);
    } else if (next.length < length && !(this.mayAct && isOwner(next.game))) {
      notify(t('A move was taken back.'));
    }
  }

  /** @param {Error} error */
  giveUp({ message }) {
    this.mayAct = false;
    this.advice.setSubject(undefined);
    fill(this.status, t('This game can no longer be shown'));
    fill(this.turn, html('p', {}, capital(message)));
    this.controls.element.remove();
  }

  showGuide() {
    this.guide.open = true;
    this.guide.scrollIntoView();
    this.guide.querySelector('summary')?.focus();
  }

  drawBoard() {
    const { listing, steps, isFresh } = this.moment;
    const moves = (this.isUsersTurn && listing.moves) || NO_MOVES;
    // After a roll or a pass, the move before it is still the last thing that happened on the board.
    const played = steps.flatMap(({ details }) => details ?? []);
    const told = played
      .slice(-this.board.colours.length)
      .flatMap(({ fromField, toField }) => [fromField, toField]);
    this.view.show({
      state: listing.state,
      moves,
      last: played.at(-1),
      isFresh: isFresh && Boolean(steps.at(-1)?.details),
      notes: this.notes,
      named: this.isListingMoves ? moves.map(({ toField }) => toField) : told,
    });
  }

  drawPanels() {
    const {
      game,
      listing: { state },
      steps,
    } = this.moment;
    fill(
      this.status,
      state.die ? drawDie(state.die) : undefined,
      html('bdi', {}, headline(this.moment, this.board)),
    );
    fill(this.mover, state.player && chip(state.player));
    this.drawTurn();
    this.log.show(steps, game.seats);
    this.controls.show(this.moment);
    fill(this.players, playersPanel(game.seats, state, this.board.sides), ...progressPanel(state));
    fill(this.towers, ...towersPanel(state));
    fill(this.rollOff, rollOffPanel(game));
    this.drawClocks();
  }

  drawTurn() {
    const hadFocus = this.turn.contains(document.activeElement);
    fill(this.turn, ...this.turnParts());
    if (hadFocus) this.view.element.focus({ preventScroll: true });
  }

  turnParts() {
    const { moment, series } = this;
    const { game } = moment;
    if (moment.listing.state.outcome) {
      const isAllOver = this.mayAct && isOwner(game) && (!game.seriesName || series.verdict);
      return gameOver(moment, this.board, {
        verdict: series.verdict,
        nextRound: series.wayOn(game),
        playAgain: isAllOver ? () => this.playAgain() : undefined,
      });
    }
    if (!this.isUsersTurn) return othersTurn(moment, this.mayAct);
    return usersTurn(moment, {
      roll: (face) => this.roll(face),
      choose: (moves) => this.choose(moves),
      listMoves: () => this.listMoves(),
    });
  }

  drawClocks() {
    const { game } = this.moment;
    if (!game.timeControl) return;
    const onTurn = game.seats.find(({ colour }) => colour === game.state.player);
    fill(this.clock, onTurn && clockOf(game, onTurn));
    for (const seat of game.seats) {
      const clock = this.players.querySelector(`.clock[data-colour="${seat.colour}"]`);
      if (clock) clock.textContent = clockOf(game, seat);
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const {
      game,
      listing: { state, moves = [] },
    } = this.moment;
    const isForOthers =
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.target instanceof HTMLSelectElement ||
      document.querySelector('dialog');
    if (!this.isUsersTurn || event.repeat || isForOthers) return;
    const key = event.key.toLowerCase();
    if (key === 'r' && state.chanceOutcomes && !game.physicalDie) this.roll();
    else if (key === 'p' && moves.some(isPass)) this.choose(moves.filter(isPass));
    else if (game.physicalDie && state.chanceOutcomes?.includes(key)) this.roll(key);
    else if (key.startsWith('arrow') && event.target === document.body) {
      event.preventDefault();
      this.view.element.focus({ preventScroll: true });
      this.view.element.dispatchEvent(new KeyboardEvent('keydown', { key: event.key }));
    }
  }

  /** @param {LegalMove[]} moves */
  async choose(moves) {
    const {
      listing: { state },
      length,
    } = this.moment;
    const chosen = await settleMove(moves, state);
    if (!chosen) return;
    if (length === this.moment.length && state.text === this.moment.listing.state.text) {
      await this.act('ApplyMove', { move: chosen.move });
    } else notify(t('The game had moved on, so that was not done'));
  }

  async listMoves() {
    this.isListingMoves = true;
    this.drawBoard();
    const chosen = await askAmongAll(this.moment.listing);
    this.isListingMoves = false;
    this.drawBoard();
    if (chosen) await this.choose([chosen]);
  }

  /** @param {string} [face] What the die on the table showed, whatever it did before an undo. */
  roll(face) {
    return this.act('RollDie', face ? { face: Number(face), overrule: true } : {});
  }

  async resign() {
    const { game } = this.moment;
    const player = await askWhoResigns(game, this.signal);
    if (!player || game.roundNumber !== this.moment.game.roundNumber) return;
    await this.change(() => resignFrom(game, player, this.signal));
  }

  /** Each click takes back one choice more, however quickly they come. */
  undo() {
    const isBehind = this.isBusy;
    return this.change(async () => {
      if (isBehind) await this.live.refresh();
      await undoChoice(this.live.game, this.live.history.steps, this.signal);
      await this.live.refresh();
      // With nothing left to take back, no news comes to end the wait.
      if (this.live.game === this.moment.game) this.setBusy(false);
    });
  }

  async playAgain() {
    if (this.isBusy) return;
    await this.change(() => playAgain(this.moment.game, this.series.series, this.signal));
  }

  /**
   * Takes the user's turn.
   * @param {import('./changes.js').Method} method
   * @param {object} fields
   */
  async act(method, fields) {
    const { game } = this.moment;
    if (this.isUsersTurn) await this.change(() => changeGame(game, method, fields, this.signal));
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    this.isBusy = isBusy;
    this.drawBoard();
    if (!isBusy) this.drawTurn();
  }

  /**
   * The game that results comes by way of the watch, like any other.
   * @param {() => Promise<unknown>} work
   */
  async change(work) {
    this.setBusy(true);
    const done = this.changes.then(work);
    this.changes = Promise.allSettled([done]).then(() => {});
    try {
      await done;
    } catch (error) {
      this.setBusy(false);
      if (!hasCode(error, CODES.ABORTED)) throw error;
      notify(t('The game had moved on, so that was not done'));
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
    call('GameService/GetGame', { name, changesOnly: true }, signal),
    call('RulesService/GetBoard', { gameName: name }, signal),
  ]);
  const table = new Table(game, board, mayAct, signal);
  table.drawBoard();
  table.drawPanels();
  table.live.watch();
  if (takeNewLinks(name)) showLinks(game, signal);
  return table.element;
}
