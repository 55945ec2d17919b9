// The analysis board: a game or a position, and any moves that the user tries from it.

import { addressOf, isGuest, remember, visit } from './addresses.js';
import { call, within } from './api.js';
import { Candidates } from './candidates.js';
import { notify } from './dialogs.js';
import { button, chip, fill, html } from './dom.js';
import { t } from './language.js';
import { Lines, applyMoves } from './lines.js';
import { MoveList } from './move_list.js';
import { drawDie, standingPanels } from './panels.js';
import { playOn } from './play_on.js';
import { settleMove } from './questions.js';
import { Retry } from './retry.js';
import { Review } from './review.js';
import { offerToKeep } from './saving.js';
import { Stage } from './stage.js';
import { Stepper } from './stepper.js';
import { childOf, endOf, flatten, latest, moveNamed, prune } from './tree.js';
import { drawVerdict, judge, openingOf, titleOf } from './verdict.js';
import { describeOutcome, isPass } from './words.js';

/**
 * @param {Listing} listing
 * @param {{move: string, kind: string}} action
 * @returns {Step}
 */
const stepOf = ({ state, moves = [] }, { move, kind }) => ({
  player: state.player ?? '',
  move,
  kind,
  forced: moves.length === 1 && isPass(moves[0]),
});

class AnalysisBoard {
  /**
   * @param {Analysis} analysis
   * @param {Lines} lines
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(analysis, lines, board, signal) {
    this.analysis = analysis;
    this.lines = lines;
    this.signal = signal;
    this.judging = within(signal);
    this.current = lines.root;
    /** @type {Retry | undefined} */
    this.retrying = undefined;
    /** @type {MoveReview | undefined} */
    this.drawnReview = undefined;
    this.seats = board.colours.map((colour) => ({
      ...analysis.seats?.find((seat) => seat.colour === colour),
      colour,
      remainingTime: undefined,
    }));

    this.stage = new Stage(lines, board, (moves) => this.choose(moves), signal);
    this.stepper = new Stepper(this, signal);
    this.review = new Review(lines, this.seats, analysis.givenCount ?? 0, this);
    this.candidates = new Candidates(lines, this, signal);
    this.moveList = new MoveList((ply) => this.goTo(ply));
    this.status = html('h1', { class: 'status', 'aria-live': 'polite' });
    this.opening = html('small', { class: 'opening' });
    this.turn = html('div', { class: 'row actions' });
    this.verdict = html('div', { class: 'verdict' });
    this.players = html('section', { class: 'card' });
    this.pruneButton = button(t('Delete from here'), () => this.deleteFromHere());
    this.adoptButton = button(t('Review this line'), () => this.reviewThisLine());
    this.playOnButton = button(t('Play on from here'), () => this.playOn(), { hidden: isGuest() });
    this.panels = html('div', { class: 'columns' }, this.positionColumn(), this.gameColumn());
    this.element = html('div', { class: 'table study analysis' }, this.stage.element, this.panels);
  }

  /** The position shown, and what can be done with it. */
  positionColumn() {
    const { route } = this.analysis;
    return html(
      'div',
      { class: 'stack' },
      html(
        'section',
        { class: 'card' },
        this.stepper.element,
        html(
          'div',
          {
            class: this.lines.traits.dieFaceCount ? 'moment with-die' : 'moment',
            tabindex: 0,
            role: 'group',
            'aria-label': t('This position'),
          },
          html('div', { class: 'row apart' }, this.status, this.opening),
          this.turn,
          this.verdict,
        ),
      ),
      this.candidates.element,
      html(
        'div',
        { class: 'pairs' },
        button(t('Save or copy'), () => this.keep()),
        button(t('Set up a position'), () => this.arrange()),
        this.playOnButton,
        route && html('a', { class: 'button', href: `#${route}` }, t('To the game')),
      ),
    );
  }

  /** The game as a whole. */
  gameColumn() {
    const { event, site, date, result } = this.analysis;
    const details = [event, site, date, result && t('Result: {result}', { result })];
    return html(
      'div',
      { class: 'stack' },
      this.review.graphCard,
      html(
        'section',
        { class: 'card' },
        this.moveList.element,
        html('div', { class: 'pairs' }, this.pruneButton, this.adoptButton),
      ),
      this.review.summary,
      this.players,
      html('small', {}, details.filter(Boolean).join(' · ')),
    );
  }

  /** @param {Ply} ply */
  async goTo(ply) {
    this.current = ply;
    this.judging.abort();
    this.judging = within(this.signal);
    const { signal } = this.judging;
    this.stepper.show();
    this.moveList.show(ply);
    this.review.pointAt(latest(ply, ({ isInGame }) => isInGame));
    this.pruneButton.disabled = this.adoptButton.disabled = ply.isInGame;
    fill(this.status, ply.step && chip(ply.step.player), titleOf(ply));
    this.drawVerdict();

    const listing = await this.stage.show(ply, true);
    const { state } = listing;
    this.element.setAttribute('data-depth', `${ply.depth}`);
    this.playOnButton.disabled = !state.player;
    fill(this.turn, ...this.turnControls(listing));
    fill(this.players, ...standingPanels(this.seats, state, this.lines.sides));
    this.drawVerdict();
    this.markBoard();
    this.candidates.show(ply);
    if (!ply.isInGame) judge(this.lines, ply, signal).then(() => this.onReviews());
  }

  /** @param {Listing} listing */
  turnControls({ state: { chanceOutcomes, outcome }, moves = [] }) {
    if (outcome) return [html('p', {}, describeOutcome(outcome, this.seats, this.lines.sides))];
    if (moves.some(isPass)) return [button(t('Pass'), () => this.choose(moves.filter(isPass)))];
    return (chanceOutcomes ?? []).map((face) =>
      html(
        'button',
        {
          type: 'button',
          class: 'face-button',
          'aria-label': t('Try a roll of {face}', { face }),
          onclick: () => this.play({ move: face, kind: 'ACTION_KIND_ROLL' }),
        },
        drawDie(Number(face)),
      ),
    );
  }

  drawVerdict() {
    const { review, isInGame, depth, parent } = this.current;
    const isGiven = isInGame && depth > 0 && depth <= this.review.givenLength;
    this.drawnReview = review;
    fill(this.opening, openingOf(this.current));
    fill(
      this.verdict,
      isGiven && html('p', {}, t('Given, not chosen')),
      ...drawVerdict(this.current, this.lines.sides, (move) => this.playInstead(parent, move)),
    );
  }

  markBoard() {
    const { parent, review } = this.current;
    this.stage.mark({ from: parent, best: review?.best?.move, played: review?.played?.move });
  }

  onReviews() {
    this.moveList.markMistakes();
    if (this.retrying) return;
    fill(this.opening, openingOf(this.current));
    if (this.current.review === this.drawnReview) return;
    this.drawVerdict();
    this.markBoard();
  }

  /** @param {Scene['notes']} notes */
  onNotes(notes) {
    if (this.candidates.ply === this.stage.shown) this.stage.add({ notes });
  }

  /** @param {LegalMove[]} moves */
  async choose(moves) {
    const { shown } = this.stage;
    // Nothing is at stake here, so only a choice is asked about.
    const chosen = moves.length === 1 ? moves[0] : await settleMove(moves, shown?.listing?.state);
    if (chosen && shown === this.stage.shown) await this.play(chosen);
  }

  /** @param {{move: string, kind: string}} action */
  async play(action, from = this.stage.shown) {
    if (!from?.listing) return;
    const step = stepOf(from.listing, action);
    if (this.retrying) {
      await this.retrying.answer(step);
      return;
    }
    this.stepper.pause();
    const going = this.goTo(childOf(from, step));
    this.remember();
    await going;
  }

  /**
   * @param {Ply | undefined} from
   * @param {string} text
   */
  async playInstead(from, text) {
    const chosen = moveNamed(from, text);
    if (chosen) await this.play(chosen, from);
  }

  /**
   * @param {Ply} end Of the line that is to be the game.
   * @returns {Analysis}
   */
  snapshot(end) {
    const { rules, start, gameEnd } = this.lines;
    const { moves, variations, at } = flatten(end, this.current);
    const whole = { ...this.analysis, position: { rules, start, moves }, variations, at };
    return end === gameEnd ? whole : { ...whole, result: undefined, route: undefined };
  }

  remember() {
    remember(addressOf('review', this.snapshot(this.lines.gameEnd)));
  }

  deleteFromHere() {
    prune(this.current);
    this.goTo(this.current.parent ?? this.current);
    this.remember();
  }

  reviewThisLine() {
    visit(addressOf('review', this.snapshot(endOf(this.current))));
  }

  keep() {
    const { root, gameEnd } = this.lines;
    return offerToKeep(
      {
        link: addressOf('review', { ...this.snapshot(gameEnd), route: undefined }),
        // A file has a main line, also where no game was played.
        saved: this.snapshot(endOf(root)),
        line: this.lines.historyOf(endOf(this.current)),
        position: this.current.text ?? '',
      },
      this.signal,
    );
  }

  arrange() {
    this.remember();
    visit(addressOf('setup', { position: { rules: this.lines.rules, start: this.current.text } }));
  }

  playOn() {
    this.remember();
    const mover = this.current.listing?.state.player ?? '';
    return playOn(this.lines.historyOf(this.current), this.seats, mover, this.signal);
  }

  /** @param {Ply[]} mistakes */
  retry(mistakes) {
    this.stepper.pause();
    this.judging.abort();
    this.candidates.show(undefined);
    const retry = new Retry(this.lines, mistakes, this, this.signal);
    this.retrying = retry;
    // All else would give the answer away.
    this.panels.replaceWith(retry.element);
    scrollTo(0, 0);
    retry.heading.focus({ preventScroll: true });
    return retry.ask(0);
  }

  /**
   * @param {Ply} ply
   * @param {boolean} mayMove
   * @param {MarkedMoves} marks
   */
  async pose(ply, mayMove, marks) {
    await this.stage.show(ply, mayMove);
    this.stage.mark(marks);
    this.element.setAttribute('data-depth', `${ply.depth}`);
  }

  /** @param {Ply} ply */
  onRetried(ply) {
    this.retrying?.element.replaceWith(this.panels);
    this.retrying = undefined;
    this.goTo(ply);
  }
}

/**
 * @param {Analysis} analysis
 * @param {boolean} isReplay Whether the game begins to play by itself.
 * @param {AbortSignal} signal
 */
export async function analysisPage(analysis, isReplay, signal) {
  const opening = { ...analysis.position, moves: [] };
  const [{ position }, board] = await Promise.all([
    applyMoves({ position: opening, brief: true }, signal),
    call('RulesService/GetBoard', { position: opening }, signal),
  ]);
  const lines = new Lines(position, board, signal);
  const { current, problems } = await lines.load(analysis);
  if (problems.length) {
    const [problem, count] = [problems[0], problems.length];
    notify(t('Variations left out: {count}. The first: {problem}', { count, problem }));
  }
  const page = new AnalysisBoard(analysis, lines, board, signal);
  await page.goTo(current);
  page.review.run(signal);
  if (isReplay) page.stepper.replay();
  // The list can scroll only once it is on the screen.
  requestAnimationFrame(() => page.moveList.show(page.current));
  return page.element;
}
