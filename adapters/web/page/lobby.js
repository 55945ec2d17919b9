// The first page: a new game, the unfinished ones, and a record to review.

import { call } from './api.js';
import { ask } from './dialogs.js';
import { button, chip, fill, html } from './dom.js';
import { openRecord } from './records.js';
import { setupForm } from './setup.js';
import { nameOf } from './words.js';

const PAGE_SIZE = 20;

/**
 * @param {GameType[]} types
 * @param {AbortSignal} signal
 */
function newGameCard(types, signal) {
  const form = html('div');
  const tabs = types.map((type, i) =>
    html(
      'label',
      {},
      html('input', {
        type: 'radio',
        name: 'game',
        checked: i === 0,
        onchange: () => fill(form, setupForm(type, signal)),
      }),
      type.title,
    ),
  );
  fill(form, setupForm(types[0], signal));
  return html(
    'section',
    { class: 'card' },
    html('h1', {}, 'New game'),
    html('div', { class: 'tabs', role: 'radiogroup', 'aria-label': 'Game' }, ...tabs),
    form,
  );
}

/**
 * @param {Game} game
 * @param {GameType[]} types
 * @param {AbortSignal} signal
 */
function gameItem(
  { name, position, seats, state: { player }, updateTime, seriesName },
  types,
  signal,
) {
  const title = types.find((type) => type.name === position.rules?.gameType)?.title;
  const time = new Date(updateTime).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const item = html(
    'li',
    {},
    html(
      'a',
      { class: 'who', href: `#${name}` },
      html(
        'span',
        { class: 'row' },
        ...seats.map(({ colour }) =>
          html('span', {}, chip(colour), ' ', html('bdi', {}, nameOf(seats, colour))),
        ),
      ),
      html(
        'small',
        {},
        `${title} · ${player ? `${player} to move` : 'the next round is due'} · ${time}`,
      ),
    ),
    html('a', { class: 'button small', href: `#watch/${name}` }, 'Watch'),
    button(
      'Delete',
      async () => {
        if (
          !(await ask(`Delete this ${seriesName ? 'series' : 'game'} for good?`, [
            ['Delete', true],
          ]))
        )
          return;
        await call(
          `GameService/${seriesName ? 'DeleteSeries' : 'DeleteGame'}`,
          { name: seriesName ?? name },
          signal,
        );
        item.remove();
      },
      { class: 'small' },
    ),
  );
  return item;
}

/**
 * The last rounds of the latest series that wait for their next.
 * @param {AbortSignal} signal
 */
async function betweenRounds(signal) {
  const { series = [] } = await call(
    'GameService/ListSeries',
    { newestFirst: true, pageSize: PAGE_SIZE },
    signal,
  );
  const waiting = series
    .flatMap(({ winners, rounds }) => (winners ? [] : (rounds?.at(-1) ?? [])))
    .filter(({ outcome }) => outcome);
  return Promise.all(
    waiting.map(({ gameName }) => call('GameService/GetGame', { name: gameName }, signal)),
  );
}

/**
 * @param {GameType[]} types
 * @param {AbortSignal} signal
 */
async function unfinishedCard(types, signal) {
  const list = html('ul', { class: 'games' });
  const add = (/** @type {Game[]} */ games) =>
    list.append(...games.map((game) => gameItem(game, types, signal)));
  const more = button('More', addPage);
  let pageToken = '';
  async function addPage() {
    const request = {
      status: 'GAME_STATUS_ACTIVE',
      newestFirst: true,
      pageSize: PAGE_SIZE,
      pageToken,
    };
    const { games = [], nextPageToken = '' } = await call('GameService/ListGames', request, signal);
    add(games);
    pageToken = nextPageToken;
    more.hidden = !pageToken;
  }
  add(await betweenRounds(signal));
  await addPage();
  return html(
    'section',
    { class: 'card' },
    html('h2', {}, 'Unfinished games'),
    list.childElementCount
      ? list
      : html(
          'p',
          {},
          html('small', {}, 'None. Every move is kept, so you can leave a game at any time.'),
        ),
    more,
  );
}

function recordCard() {
  const text = html('textarea', {
    rows: 3,
    required: true,
    placeholder: 'f5d6c3d3c4f4f6…',
    'aria-label': 'A game record',
    spellcheck: 'false',
  });
  const file = html('input', { type: 'file', 'aria-label': 'A file of games' });
  file.addEventListener('change', () => file.files?.[0] && openRecord(file.files[0]));
  return html(
    'form',
    {
      class: 'card',
      onsubmit(event) {
        event.preventDefault();
        openRecord(text.value);
      },
    },
    html('h2', {}, 'Review a game'),
    html('small', {}, 'Paste moves, or drop a file anywhere: GGF, SGF, PGN, WTHOR and more.'),
    text,
    html('div', { class: 'row apart' }, html('button', {}, 'Review'), file),
  );
}

/** @param {AbortSignal} signal */
export async function lobbyPage(signal) {
  const { gameTypes } = await call('RulesService/ListGameTypes', {}, signal);
  return html(
    'div',
    { class: 'lobby' },
    newGameCard(gameTypes, signal),
    html('div', { class: 'stack' }, await unfinishedCard(gameTypes, signal), recordCard()),
  );
}
