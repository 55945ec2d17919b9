// Finds one among any number of games from files.

import { ask, cancelQuestions } from './dialogs.js';
import { button, fill, html } from './dom.js';
import { t } from './language.js';

const PAGE_SIZE = 50;

/** @typedef {import('./collection.js').FiledGame} FiledGame */

/** @param {string} text */
const folded = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** @param {FiledGame} game */
const namesOf = ({ names = {} }) => Object.values(names).join(' – ');

export class GamePicker {
  /** @param {FiledGame[]} games */
  constructor(games) {
    this.games = games;
    this.hasManyFiles = games.some(({ source }) => source !== games[0].source);
    /** @type {string[] | undefined} */
    this.texts = undefined;
    this.found = games;
    this.first = 0;
    /** @type {FiledGame | undefined} */
    this.chosen = undefined;
    /** @type {HTMLInputElement} */
    this.search = html('input', {
      type: 'search',
      'aria-label': t('Search'),
      placeholder: t('Name, event, year or number'),
      oninput: () => this.find(this.search.value),
      onkeydown: (event) => {
        if (/** @type {KeyboardEvent} */ (event).key !== 'Enter') return;
        event.preventDefault();
        event.stopPropagation();
        if (this.found.length === 1) this.choose(this.found[0]);
      },
    });
    this.list = html('ul', { class: 'filed-games' });
    this.range = html('small', { role: 'status' });
    this.earlier = button('‹', () => this.turnTo(this.first - PAGE_SIZE), {
      'aria-label': t('Earlier games'),
    });
    this.later = button('›', () => this.turnTo(this.first + PAGE_SIZE), {
      'aria-label': t('Later games'),
    });
    this.problem = html('p', { class: 'mistake', role: 'alert' });
    this.turnTo(0);
  }

  /**
   * Every word must be part of a name or the like, in any case and with any accents.
   * @param {string} query
   */
  find(query) {
    const texts = (this.texts ??= this.games.map((game) =>
      folded([namesOf(game), game.event, game.site, game.date].join(' ')),
    ));
    const words = folded(query).split(/[\s,#]+/);
    const isNumbered = (/** @type {FiledGame} */ { number }) => `${number}` === words.join('');
    const matching = this.games.filter(
      (game, i) => !isNumbered(game) && words.every((word) => texts[i].includes(word)),
    );
    this.found = this.games.filter(isNumbered).concat(matching);
    this.turnTo(0);
  }

  /** @param {number} first */
  turnTo(first) {
    this.first = first;
    const shown = this.found.slice(first, first + PAGE_SIZE);
    const [last, count] = [first + shown.length, this.found.length];
    fill(this.list, ...shown.map((game) => html('li', {}, this.drawGame(game))));
    this.list.scrollTop = 0;
    fill(
      this.range,
      count ? t('{first}–{last} of {count}', { first: first + 1, last, count }) : t('No game fits'),
    );
    this.earlier.disabled = first === 0;
    this.later.disabled = last === count;
  }

  /** @param {FiledGame} game */
  drawGame(game) {
    const { number, problem, length = 0, result, event, date, source } = game;
    const facts = problem
      ? [t('unreadable: {problem}', { problem })]
      : [result, length === 1 ? t('1 move') : t('{length} moves', { length }), event, date];
    return html(
      'button',
      { type: 'button', onclick: () => this.choose(game) },
      html('span', {}, `${number}. `, html('bdi', {}, namesOf(game))),
      html('small', {}, [...facts, this.hasManyFiles && source.name].filter(Boolean).join(' · ')),
    );
  }

  /** @param {FiledGame} game */
  choose(game) {
    this.chosen = game;
    cancelQuestions();
  }

  /**
   * Gives undefined if the user backs out. It may be asked again, and is then as it was left.
   * @param {string} problem With the game that was chosen before.
   * @returns {Promise<FiledGame | undefined>}
   */
  async ask(problem = '') {
    this.chosen = undefined;
    fill(this.problem, problem);
    const pager = html('div', { class: 'row apart' }, this.earlier, this.range, this.later);
    await ask(t('Which game?'), [], this.search, this.problem, this.list, pager);
    return this.chosen;
  }
}
