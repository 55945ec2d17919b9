// Takes a pasted text, or files that are dropped or chosen, to the analysis board.

import { addressOf, visit } from './addresses.js';
import { ApiError, CODES, call } from './api.js';
import { collection, fetchGame, listGames } from './collection.js';
import { ask, notify } from './dialogs.js';
import { button, html } from './dom.js';
import { GamePicker } from './game_picker.js';
import { t } from './language.js';
import { IllegalLine, applyMoves } from './lines.js';
import { Fault, RecordField } from './record_field.js';
import { askForRules } from './rules_question.js';
import { capital } from './words.js';

/** @typedef {import('./collection.js').FiledGame} FiledGame */
/** @typedef {import('./collection.js').Source} Source */

/** Aborted when the user goes to another page. */
function untilLeft() {
  const controller = new AbortController();
  addEventListener('hashchange', () => controller.abort(), { once: true });
  return controller.signal;
}

/**
 * Asks what the text leaves open, if that is why it was refused. Says whether it got an answer,
 * and gives undefined if there is nothing to ask.
 * @param {Source} source
 * @param {Error} refusal
 * @param {AbortSignal} signal
 */
async function settle(source, refusal, signal) {
  const { settings } = source;
  if (refusal instanceof ApiError && refusal.reason === 'RULES_NEEDED' && !settings.game) {
    const { gameTypes } = await call('RulesService/ListGameTypes', {}, signal);
    const named = gameTypes.find(({ title }) => refusal.message.includes(title));
    const question = t('Which rules was it played by?');
    source.rules = (await askForRules(question, [[t('Go on'), true]], gameTypes, named))?.rules;
    settings.game = source.rules?.gameType ?? '';
    return Boolean(source.rules);
  }
  /** @type {[string, string, string, Record<string, string>][]} */
  const doubts = [
    ['side', '--side', t('Who is to move?'), { black: t('Black'), white: t('White') }],
    [
      'from',
      '--from wrapped',
      t('Is this one game or several?'),
      { wrapped: t('One game'), transcript: t('A game on each line') },
    ],
  ];
  const doubt = doubts.find(([name, hint]) => !settings[name] && refusal.message.includes(hint));
  if (!doubt) return undefined;
  const [name, , question, labels] = doubt;
  /** @type {[string, string][]} */
  const answers = Object.entries(labels).map(([value, label]) => [label, value]);
  settings[name] = (await ask(question, answers)) ?? '';
  return Boolean(settings[name]);
}

/**
 * Gives none if the user backs out.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<FiledGame[]>}
 */
async function gamesIn(source, signal) {
  const onProgress = (/** @type {number} */ count) =>
    notify(t('Reading {name}: {count} games so far', { name: source.name, count }));
  const listed = await listGames(source, onProgress, signal).catch((error) => {
    signal.throwIfAborted();
    if (error instanceof ApiError && error.code !== CODES.UNAVAILABLE) return error;
    throw error;
  });
  const isRefused = listed instanceof Error;
  const problem = isRefused ? listed.message : listed.games.find((game) => game.problem)?.problem;
  const isSettled = problem && (await settle(source, isRefused ? listed : Error(problem), signal));
  if (isSettled) return gamesIn(source, signal);
  if (isSettled === false) return [];
  if (isRefused) throw new Fault(listed.message);
  if (listed.isCompanion) collection.addCompanion(source);
  if (listed.notes.length) notify(listed.notes.slice(0, 3).map(capital).join('. '));
  return listed.games;
}

/**
 * Leaves the page only for a game that can be played through.
 * @param {FiledGame} game
 * @param {AbortSignal} signal
 */
async function openGame(game, signal) {
  if (game.problem) throw new Fault(game.problem, game.line);
  const analysis = await fetchGame(game, signal);
  const { position } = analysis;
  await applyMoves({ position, brief: true }, signal).catch((error) => {
    if (!(error instanceof IllegalLine)) throw error;
    throw new Fault(
      error.message,
      game.line,
      position.moves?.slice(0, (error.moveNumber ?? 1) - 1),
    );
  });
  visit(addressOf('review', analysis));
}

/**
 * Stays in the list for as long as the games chosen are bad.
 * @param {FiledGame[]} games
 */
export async function chooseGame(games) {
  const picker = new GamePicker(games);
  for (let game = await picker.ask(); game;) {
    try {
      return await openGame(game, untilLeft());
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      game = await picker.ask(`${game.number}. ${capital(error.message)}`);
    }
  }
  return undefined;
}

/**
 * Gives the fault in the field's text, if it has one.
 * @param {RecordField} field
 */
export async function openText(field) {
  const signal = untilLeft();
  field.clearFault();
  try {
    const source = { file: new Blob([field.input.value]), name: '', settings: {} };
    const games = await gamesIn(source, signal);
    const game = games.length > 1 ? await new GamePicker(games).ask() : games[0];
    if (game) await openGame(game, signal);
    return undefined;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return error;
  }
}

/**
 * A text that came from outside any field gets one, if it needs mending.
 * @param {string} text
 */
async function openLooseText(text) {
  const field = new RecordField(text);
  for (let fault = await openText(field); fault; fault = await openText(field)) {
    const asking = ask(t('This cannot be read'), [[t('Try once more'), true]], field.element);
    field.pointAt(fault);
    if (!(await asking)) return;
  }
}

/**
 * @param {File[]} files
 * @param {boolean} mayOpen Whether a game is wanted. If not, they are only added to the collection.
 */
async function openFiles(files, mayOpen) {
  const signal = untilLeft();
  /** @type {string[]} */
  const problems = [];
  const readAll = async (/** @type {Source[]} */ sources) => {
    const lists = [];
    for (const source of sources) {
      const reading = gamesIn(source, signal).catch((error) => {
        if (!(error instanceof Fault)) throw error;
        problems.push(`${source.name}: ${error.message}`);
        return [];
      });
      lists.push(await reading);
    }
    return lists.flat();
  };
  const { companions } = collection;
  let games = await readAll(files.map((file) => ({ file, name: file.name, settings: {} })));
  // Names may come with their games, or before or after them.
  if (collection.companions !== companions) {
    collection.set(await readAll(collection.sources));
    games = await readAll([...new Set(games.map(({ source }) => source))]);
    if (!games.length) ({ games } = collection);
    if (!games.length) notify(t('These names will be used for the games that you add'));
  }
  if (problems.length) {
    await ask(t('This cannot be read'), [], ...problems.map((each) => html('p', {}, each)));
  }
  if (games.length === 1 && mayOpen) {
    await openGame(games[0], signal);
    return;
  }
  collection.add(games);
  if (games.length && mayOpen) await chooseGame(games);
}

/**
 * @param {string} label
 * @param {boolean} mayOpen
 */
export function filesButton(label, mayOpen) {
  const input = html('input', { type: 'file', multiple: true, hidden: true });
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    // Or the same file could not be chosen again.
    input.value = '';
    openFiles(files, mayOpen);
  });
  const control = button(label, () => input.click(), { class: mayOpen ? '' : 'small' });
  return html('span', {}, control, input);
}

/** A record may be dropped or pasted anywhere on the page. */
export function acceptRecords() {
  const isForAField = (/** @type {Event} */ { target }) =>
    target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const text = event.dataTransfer?.getData('text');
    if (!(files.length || text) || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (files.length) openFiles(files, true);
    else if (text) openLooseText(text);
  });
  document.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text');
    if (text && !isForAField(event) && !document.querySelector('dialog')) openLooseText(text);
  });
}
