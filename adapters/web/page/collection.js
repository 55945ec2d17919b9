// The files of games that the user has given. The gateway reads them, a piece at a time.

import { post } from './api.js';
import { t } from './language.js';

const MOST_BYTES_AT_ONCE = 4 << 20;
const MOST_GAMES = 500_000;
const MOST_COMPANIONS = 4;

/** @typedef {{file: Blob, name: string, settings: Record<string, string>, rules?: Rules}} Source */
/**
 * @typedef {object} Place
 * @property {Source} source
 * @property {NextPage} page
 * @property {number} index In its page.
 * @property {number} number In its file, from 1.
 * @property {Uint32Array} positions
 */
/** @typedef {Omit<ListedGame, 'keys'> & Place} FiledGame */

class Collection extends EventTarget {
  /** @type {FiledGame[]} */
  games = [];
  /** @type {Source[]} Files that hold no games but help others, as WTHOR's names do. */
  companions = [];

  get sources() {
    return [...new Set(this.games.map(({ source }) => source))];
  }

  /**
   * They take the place of those of any file of the same name and size.
   * @param {FiledGame[]} games
   */
  add(games) {
    const idOf = (/** @type {Source} */ { name, file }) => `${file.size} ${name}`;
    const ids = new Set(games.map(({ source }) => idOf(source)));
    const all = this.games.filter(({ source }) => !ids.has(idOf(source))).concat(games);
    if (all.length > MOST_GAMES) throw tooMany();
    this.set(all);
  }

  /** @param {Source} source */
  addCompanion(source) {
    const others = this.companions.filter(({ name }) => name !== source.name);
    this.companions = [...others, source].slice(-MOST_COMPANIONS);
  }

  /** @param {FiledGame[]} games */
  set(games) {
    this.games = games;
    this.dispatchEvent(new Event('change'));
  }
}

const tooMany = () => new Error(t('The page holds at most {most} games', { most: MOST_GAMES }));

export const collection = new Collection();

/**
 * @param {string} route
 * @param {Source} source
 * @param {NextPage} page
 * @param {Record<string, string>} more
 * @param {AbortSignal} signal
 */
async function postPage(route, { file, settings }, { head, offset, skip }, more, signal) {
  const companions = collection.companions.map((each) => each.file);
  const room = companions.reduce((left, { size }) => left - size, MOST_BYTES_AT_ONCE - head);
  const isCut = offset + room < file.size;
  const query = new URLSearchParams({
    ...settings,
    companions: companions.map(({ size }) => size).join(),
    part: isCut ? 'cut' : offset > 0 ? 'last' : '',
    skip: `${skip}`,
    ...more,
  });
  // Without a type, so that the bytes arrive as they are.
  const body = new Blob([...companions, file.slice(0, head), file.slice(offset, offset + room)]);
  return (await post(`${route}?${query}`, body, signal)).json();
}

/** @param {string} base64 */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return new Uint32Array(bytes.buffer);
}

/**
 * @param {Source} source
 * @param {(count: number) => void} onProgress
 * @param {AbortSignal} signal
 */
export async function listGames(source, onProgress, signal) {
  /** @type {FiledGame[]} */
  const games = [];
  /** @type {Set<string>} */
  const allNotes = new Set();
  for (let page = { head: 0, offset: 0, skip: 0 }; ;) {
    /** @type {{records: ListedGame[], next?: NextPage, notes?: string[], isCompanion?: boolean}} */
    const reply = await postPage('records/list', source, page, {}, signal);
    const { records, next, notes = [], isCompanion } = reply;
    for (const [index, { keys = '', ...game }] of records.entries()) {
      const place = { source, page, index, number: games.length + 1, positions: unpack(keys) };
      games.push(Object.assign(game, place));
    }
    for (const note of notes) allNotes.add(note);
    if (!next) return { games, notes: [...allNotes], isCompanion };
    if (games.length >= MOST_GAMES) throw tooMany();
    onProgress(games.length);
    // The gateway counts in the bytes that it was sent.
    page = next.offset
      ? { ...next, offset: page.offset + next.offset - page.head }
      : { ...page, skip: next.skip };
  }
}

/**
 * @param {FiledGame} filed
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export async function fetchGame({ source, page, index }, signal) {
  const place = { ...page, skip: page.skip + index };
  /** @type {{records: WholeGame[]}} */
  const { records } = await postPage('records', source, place, { count: '1' }, signal);
  const [{ game, error, ...rest }] = records;
  if (!game) throw new Error(error?.message);
  const { position, seats } = game;
  const lacksRules =
    !position.rules?.options && position.rules?.gameType === source.rules?.gameType;
  return { position: lacksRules ? { ...position, rules: source.rules } : position, seats, ...rest };
}

/**
 * The games that came to a position, in any reflection, by the move with which they went on.
 * @param {Rules | undefined} rules
 * @param {State} state
 * @param {LegalMove[]} moves
 * @param {AbortSignal} signal
 */
export async function playedFrom(rules, { text: start }, moves, signal) {
  /** @type {Map<string, FiledGame[]>} */
  const byMove = new Map();
  if (!collection.games.length) return { reached: 0, byMove };
  const body = JSON.stringify({ rules, start, moves: moves.map(({ move }) => move) });
  /** @type {{key?: number, after?: Record<string, number>}} */
  const { key = NaN, after = {} } = await (await post('records/keys', body, signal)).json();
  signal.throwIfAborted();
  const reached = collection.games.filter(({ positions }) => positions.includes(key));
  const byNext = Map.groupBy(reached, ({ positions }) => positions[positions.indexOf(key) + 1]);
  for (const [move, next] of Object.entries(after)) {
    const games = byNext.get(next);
    if (games) byMove.set(move, games);
  }
  return { reached: reached.length, byMove };
}
