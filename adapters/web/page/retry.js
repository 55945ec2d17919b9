// "Try again": asks for a better move at each of a player's mistakes, and judges the answer.

import { within } from './api.js';
import { button, chip, fill, html } from './dom.js';
import { t } from './language.js';
import { looseChild } from './tree.js';
import { drawComparison, isMistake, judge, lossOf, wordsFor } from './verdict.js';

/**
 * @param {MoveReview} answer
 * @param {MoveReview} mistake
 */
function judgementOf(answer, mistake) {
  const loss = lossOf(answer);
  if (answer.move === mistake.move) return t('That is the move of the game. Find a better one.');
  if (answer.move === answer.best?.move) return t('Right! That is the best move.');
  if (!isMistake(answer)) return t('Good. That loses only {loss}.', { loss });
  const isBetter =
    (answer.loss ?? answer.shareLoss ?? 0) < (mistake.loss ?? mistake.shareLoss ?? 0);
  return isBetter
    ? t('Better, but that still loses {loss}.', { loss })
    : t('No better: that loses {loss}.', { loss });
}

export class Retry {
  /**
   * @param {import('./lines.js').Lines} lines
   * @param {Ply[]} mistakes
   * @param {{pose(ply: Ply, mayMove: boolean, marks: MarkedMoves): Promise<void>, onRetried(ply: Ply): void}} page
   * @param {AbortSignal} signal
   */
  constructor(lines, mistakes, page, signal) {
    this.lines = lines;
    this.mistakes = mistakes;
    this.page = page;
    this.signal = signal;
    this.judging = within(signal);
    this.index = 0;
    /** @type {Map<Ply, boolean>} Whether each was mended before its answer was shown. */
    this.results = new Map();
    this.heading = html('h1', { class: 'status', tabindex: -1 });
    this.message = html('div', { class: 'verdict', 'aria-live': 'polite' });
    this.again = button(t('Once more'), () => this.ask(this.index));
    this.reveal = button(t('Show the answer'), () => this.showAnswer());
    this.next = button(t('Next mistake'), () => this.ask(this.index + 1));
    this.element = html(
      'section',
      { class: 'card retry' },
      this.heading,
      html(
        'div',
        { class: 'pairs' },
        this.again,
        this.reveal,
        this.next,
        button(t('Stop trying'), () => this.stop()),
      ),
      this.message,
    );
  }

  get mistake() {
    return this.mistakes[Math.min(this.index, this.mistakes.length - 1)];
  }

  get before() {
    return this.mistake.parent ?? this.mistake;
  }

  stop() {
    this.judging.abort();
    this.page.onRetried(this.mistake);
  }

  /** @param {number} index */
  async ask(index) {
    this.judging.abort();
    this.index = index;
    const { length: count } = this.mistakes;
    const isOver = index === count;
    const { review } = this.mistake;
    this.again.disabled = true;
    this.reveal.disabled = this.next.disabled = isOver;
    fill(this.next, index + 1 < count ? t('Next mistake') : t('Finish'));
    if (isOver || !review) {
      const found = [...this.results.values()].filter(Boolean).length;
      fill(this.heading, t('You mended {found} of {count}', { found, count }));
      fill(this.message);
      await this.page.pose(this.mistake, false, {});
      return;
    }
    fill(
      this.heading,
      chip(review.player),
      t('Mistake {number} of {count}', { number: index + 1, count }),
    );
    fill(this.message);
    await this.page.pose(this.before, true, { from: this.before, played: review.move });
    const values = { move: wordsFor(this.before, review.move), loss: lossOf(review) };
    fill(this.message, html('p', {}, t('{move} lost {loss}. Find a better move.', values)));
  }

  /** @param {Step} step */
  async answer(step) {
    const { mistake, before } = this;
    this.judging = within(this.signal);
    this.again.disabled = false;
    const tried = step.move === mistake.step?.move ? mistake : looseChild(before, step);
    fill(this.message, html('p', {}, t('Judging…')));
    const [review] = await Promise.all([
      judge(this.lines, tried, this.judging.signal),
      this.page.pose(tried, false, {}),
    ]);
    if (!review?.played || !mistake.review) return;
    const isMended = !isMistake(review);
    if (isMended && !this.results.has(mistake)) this.results.set(mistake, true);
    fill(
      this.message,
      html('p', { class: isMended ? 'mended' : 'mistake' }, judgementOf(review, mistake.review)),
      drawComparison(tried, this.lines.sides, { hidesBest: true }),
    );
  }

  showAnswer() {
    this.judging.abort();
    const { review } = this.mistake;
    if (!review?.best || !review.played) return undefined;
    if (!this.results.has(this.mistake)) this.results.set(this.mistake, false);
    this.again.disabled = false;
    fill(this.message, drawComparison(this.mistake, this.lines.sides, {}));
    const marks = { from: this.before, played: review.move, best: review.best.move };
    return this.page.pose(this.before, false, marks);
  }
}
