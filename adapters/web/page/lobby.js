// The first page: a new game, the stored ones, and the ways to the analysis board.

import { addressOf, visit } from './addresses.js';
import { call } from './api.js';
import { collection } from './collection.js';
import { button, fill, html } from './dom.js';
import { gameLists } from './game_lists.js';
import { t } from './language.js';
import { RecordField } from './record_field.js';
import { chooseGame, filesButton, openText } from './records.js';
import { askForRules } from './rules_question.js';
import { setupForm } from './setup.js';
import { gameTitle } from './words.js';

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
      gameTitle(type),
    ),
  );
  fill(form, setupForm(types[0], signal));
  return html(
    'section',
    { class: 'card' },
    html('h1', {}, t('New game')),
    html('div', { class: 'tabs', role: 'radiogroup', 'aria-label': t('Game') }, ...tabs),
    form,
  );
}

/** @param {GameType[]} types */
async function openBoard(types) {
  /** @type {[string, 'review' | 'setup'][]} */
  const answers = [
    [t('From the start'), 'review'],
    [t('Set up a position'), 'setup'],
  ];
  const chosen = await askForRules(t('Analysis board'), answers, types);
  if (chosen) visit(addressOf(chosen.answer, { position: { rules: chosen.rules } }));
}

/** @param {AbortSignal} signal */
function collectionRow(signal) {
  const row = html('div', { class: 'row collection' });
  function draw() {
    const { games, sources } = collection;
    row.hidden = games.length === 0;
    const names = sources.map(({ name }) => name).join(', ');
    fill(
      row,
      html(
        'small',
        { class: 'who' },
        t('Games in {names}: {count}', { names, count: games.length }),
      ),
      button(t('Choose a game'), () => chooseGame(games), { class: 'small' }),
      button(t('Forget'), () => collection.set([]), { class: 'small' }),
    );
  }
  draw();
  collection.addEventListener('change', draw, { signal });
  return row;
}

/**
 * @param {GameType[]} types
 * @param {AbortSignal} signal
 */
function studyCard(types, signal) {
  const field = new RecordField();
  return html(
    'form',
    {
      class: 'card',
      async onsubmit(event) {
        event.preventDefault();
        const fault = await openText(field);
        if (fault) field.pointAt(fault);
      },
    },
    html('h2', {}, t('Study a game or a position')),
    html(
      'small',
      {},
      t('Paste moves or a board, or drop files anywhere: GGF, SGF, PGN, WTHOR and more.'),
    ),
    field.element,
    html(
      'div',
      { class: 'row' },
      html('button', {}, t('Review')),
      filesButton(t('Open files'), true),
      button(t('Analysis board'), () => openBoard(types)),
    ),
    collectionRow(signal),
  );
}

/** @param {AbortSignal} signal */
export async function lobbyPage(signal) {
  const { gameTypes } = await call('RulesService/ListGameTypes', {}, signal);
  const lists = await gameLists(gameTypes, signal);
  return html(
    'div',
    { class: 'lobby' },
    newGameCard(gameTypes, signal),
    html('div', { class: 'stack' }, ...lists, studyCard(gameTypes, signal)),
  );
}
