// The first page's lists of stored games.

import { call } from './api.js';
import { ask } from './dialogs.js';
import { button, chip, fill, html } from './dom.js';
import { language, t } from './language.js';
import { colourName, describeOutcome, gameTitle, nameOf } from './words.js';

const PAGE_SIZE = 20;
// The API lists games by when they began, so more are fetched than shown, and sorted by their end.
const FINISHED_FETCHED = 100;
const FINISHED_SHOWN = 5;

/** @param {Game} game */
function describeStanding({ state: { player, outcome }, seats }, isFinished = false) {
  if (isFinished && outcome) return describeOutcome(outcome, seats);
  return player
    ? t('{colour} to move', { colour: colourName(player) })
    : t('the next round is due');
}

class GameList {
  /**
   * @param {boolean} isFinished
   * @param {GameType[]} types
   * @param {(gone: (game: Game) => boolean) => void} onDelete
   * @param {AbortSignal} signal
   */
  constructor(isFinished, types, onDelete, signal) {
    this.isFinished = isFinished;
    this.types = types;
    this.onDelete = onDelete;
    this.signal = signal;
    /** @type {Game[]} */
    this.games = [];
    this.shownCount = 0;
    /** @type {string | undefined} Undefined after the last page. */
    this.pageToken = '';
    this.list = html('ul', { class: 'games' });
    this.none = html(
      'small',
      {},
      isFinished
        ? t('None yet.')
        : t('None. Every move is kept, so you can leave a game at any time.'),
    );
    this.more = button(t('More'), () => this.showMore(PAGE_SIZE));
    this.element = html(
      'section',
      { class: `card ${isFinished ? 'finished' : 'unfinished'}` },
      html('h2', {}, isFinished ? t('Finished games') : t('Unfinished games')),
      this.list,
      this.none,
      this.more,
    );
  }

  /** @param {number} count */
  async showMore(count) {
    this.more.disabled = true;
    this.shownCount += count;
    while (this.pageToken !== undefined && this.games.length < this.shownCount) {
      const request = {
        status: this.isFinished ? 'GAME_STATUS_FINISHED' : 'GAME_STATUS_ACTIVE',
        newestFirst: true,
        changesOnly: true,
        pageSize: this.isFinished ? FINISHED_FETCHED : PAGE_SIZE,
        pageToken: this.pageToken,
      };
      const page = await call('GameService/ListGames', request, this.signal);
      this.games.push(...(page.games ?? []));
      this.pageToken = page.nextPageToken;
    }
    if (this.isFinished) {
      this.games.sort((a, b) => Date.parse(b.updateTime) - Date.parse(a.updateTime));
    }
    this.more.disabled = false;
    this.draw();
  }

  draw() {
    fill(this.list, ...this.games.slice(0, this.shownCount).map((game) => this.drawGame(game)));
    this.list.hidden = this.games.length === 0;
    this.none.hidden = !this.list.hidden;
    this.more.hidden = this.pageToken === undefined && this.games.length <= this.shownCount;
  }

  /** @param {Game} game */
  drawGame(game) {
    const { name, position, seats, updateTime } = game;
    const type = this.types.find((each) => each.name === position.rules?.gameType);
    const time = new Date(updateTime).toLocaleString(language === 'en' ? [] : language, {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const link = (/** @type {string} */ label, /** @type {string} */ page) =>
      html('a', { class: 'button small', href: `#${page}/${name}` }, label);
    const players = seats.map(({ colour }) =>
      html('span', {}, chip(colour), ' ', html('bdi', {}, nameOf(seats, colour))),
    );
    const facts = [type && gameTitle(type), describeStanding(game, this.isFinished), time];
    return html(
      'li',
      {},
      html(
        'a',
        { class: 'who', href: `#${name}` },
        html('span', { class: 'row' }, ...players),
        html('small', {}, facts.join(' · ')),
      ),
      html(
        'span',
        { class: 'row' },
        ...(this.isFinished
          ? [link(t('Review'), 'review'), link(t('Replay'), 'replay')]
          : [link(t('Watch'), 'watch')]),
        button(t('Delete'), () => this.delete(game), { class: 'small', 'data-key': name }),
      ),
    );
  }

  /** @param {Game} game */
  async delete({ name, seriesName }) {
    const question = seriesName
      ? t('Delete this series and all its rounds for good?')
      : t('Delete this game for good?');
    if (!(await ask(question, [[t('Delete'), true]]))) return;
    const method = seriesName ? 'DeleteSeries' : 'DeleteGame';
    await call(`GameService/${method}`, { name: seriesName ?? name }, this.signal);
    this.onDelete((game) => (seriesName ? game.seriesName === seriesName : game.name === name));
  }
}

/**
 * The last rounds of the latest series that wait for their next.
 * @param {AbortSignal} signal
 */
async function betweenRounds(signal) {
  const request = { newestFirst: true, pageSize: PAGE_SIZE };
  const { series = [] } = await call('GameService/ListSeries', request, signal);
  const waiting = series
    .flatMap(({ winners, rounds }) => (winners ? [] : (rounds?.at(-1) ?? [])))
    .filter(({ outcome }) => outcome);
  return Promise.all(
    waiting.map(({ gameName }) => call('GameService/GetGame', { name: gameName }, signal)),
  );
}

/**
 * The cards of the unfinished and of the finished games.
 * @param {GameType[]} types
 * @param {AbortSignal} signal
 */
export async function gameLists(types, signal) {
  /** @param {(game: Game) => boolean} isGone */
  function onDelete(isGone) {
    for (const list of [unfinished, finished]) {
      list.games = list.games.filter((game) => !isGone(game));
      list.showMore(0);
    }
  }
  const unfinished = new GameList(false, types, onDelete, signal);
  const finished = new GameList(true, types, onDelete, signal);
  unfinished.games = await betweenRounds(signal);
  await Promise.all([
    unfinished.showMore(unfinished.games.length + PAGE_SIZE),
    finished.showMore(FINISHED_SHOWN),
  ]);
  return [unfinished.element, finished.element];
}
