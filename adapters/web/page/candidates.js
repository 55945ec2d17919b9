// The moves of the position shown: what each is worth, what the book has, and what people played.

import { call, follow, within } from './api.js';
import { collection, playedFrom } from './collection.js';
import { button, chip, fill, html } from './dom.js';
import { t } from './language.js';
import { chooseGame, filesButton } from './records.js';
import { nameMove, percent, reasonsOf, shareOf, valueOf } from './words.js';

const LIMITS = { time: '15s', noBook: true };
const MOST_CANDIDATES = 64;

/**
 * The book answers only if it holds as many moves as are asked for.
 * @param {GamePosition} position
 * @param {number} moveCount
 * @param {AbortSignal} signal
 */
async function bookMoves(position, moveCount, signal) {
  /** @type {Candidate[]} */
  let known = [];
  while (known.length < moveCount) {
    const request = { position, limits: { time: '0.001s' }, candidateCount: known.length + 1 };
    const { candidates = [] } = await call('SuggestionService/SuggestMove', request, signal);
    if (candidates[0]?.kind !== 'CANDIDATE_KIND_BOOK' || candidates.length <= known.length) break;
    known = candidates;
  }
  return known;
}

/**
 * @param {import('./collection.js').FiledGame[]} games
 * @param {string} player
 */
function describePlayed(games, player) {
  const winners = games.flatMap(({ winner }) => winner ?? []);
  const points = winners.reduce((sum, winner) => sum + (winner ? +(winner === player) : 0.5), 0);
  const count = games.length === 1 ? t('1 game') : t('{count} games', { count: games.length });
  return winners.length ? `${count}, ${percent(points / winners.length)}` : count;
}

/** One move's line in the list. Its parts stay while their texts change, so that no click is lost. */
class Row {
  /**
   * @param {LegalMove} move
   * @param {State | undefined} state
   * @param {() => void} onChoose
   * @param {boolean} isInGame
   */
  constructor(move, state, onChoose, isInGame) {
    this.move = move;
    this.book = html('span', { class: 'tag book' });
    this.people = html('span', { class: 'people' });
    this.value = html('span', { class: 'value' });
    this.reasons = html('small');
    this.element = html(
      'li',
      {},
      button(nameMove(move, state), onChoose, { class: 'small' }),
      this.value,
      isInGame && html('span', { class: 'tag' }, t('in the game')),
      this.book,
      this.people,
      this.reasons,
    );
  }
}

export class Candidates {
  /**
   * @param {import('./lines.js').Lines} lines
   * @param {{choose(moves: LegalMove[]): void, onNotes(notes: Scene['notes']): void}} page
   * @param {AbortSignal} signal
   */
  constructor(lines, page, signal) {
    this.lines = lines;
    // With a die, games seldom meet in the same position.
    this.hasOpenings = !lines.traits.dieFaceCount;
    this.page = page;
    this.signal = signal;
    this.searching = within(signal);
    /** @type {Ply | undefined} */
    this.ply = undefined;
    /** @type {Map<string, Row>} */
    this.rows = new Map();
    this.toggle = html('input', {
      type: 'checkbox',
      // A position without moves is there to be analysed.
      checked: lines.game.length === 1 || localStorage.studyValues !== 'false',
      onchange: () => {
        localStorage.studyValues = this.toggle.checked;
        return this.show(this.ply);
      },
    });
    this.depth = html('small');
    /** @type {HTMLElement[]} The rows that have values, the best first. */
    this.order = [];
    this.list = html('ol', { class: 'candidates', onmouseleave: () => this.sort() });
    this.chances = html('div', { class: 'row chances' });
    this.files = html('small', { class: 'who' });
    this.element = html(
      'section',
      { class: 'card' },
      html(
        'div',
        { class: 'row apart' },
        html('label', { class: 'switch' }, this.toggle, t('Show move values')),
        this.depth,
      ),
      html('div', { class: 'choices' }, this.chances, this.list),
      this.hasOpenings &&
        html('div', { class: 'row' }, this.files, filesButton(t('Add files'), false)),
    );
    collection.addEventListener('change', () => this.showPlayed(this.searching.signal), { signal });
  }

  /** @param {Ply | undefined} ply One whose listing has come. */
  async show(ply) {
    this.searching.abort();
    this.searching = within(this.signal);
    const { signal } = this.searching;
    this.ply = ply;
    const { state, moves = [] } = ply?.listing ?? {};
    const inGame = ply?.children.find(({ isInGame }) => isInGame)?.step?.move;
    this.rows = new Map(
      moves.map((move) => [
        move.move,
        new Row(move, state, () => this.page.choose([move]), move.move === inGame),
      ]),
    );
    fill(this.list, ...[...this.rows.values()].map(({ element }) => element));
    this.showValues({});
    if (!ply || !state?.player) return;
    const position = { rules: this.lines.rules, start: state.text };
    const request = { position, limits: LIMITS, candidateCount: MOST_CANDIDATES };
    await Promise.all([
      this.toggle.checked &&
        follow('SuggestionService/AnalyzePosition', request, signal, (suggestion) =>
          this.showValues(suggestion),
        ),
      this.hasOpenings && this.showBook(ply, position, signal),
      this.showPlayed(signal),
    ]);
  }

  /** @param {Suggestion} suggestion */
  showValues({ candidates = [], depth, final, expectedShares }) {
    const { sides } = this.lines;
    const player = this.ply?.listing?.state.player ?? '';
    const isExact = candidates[0]?.kind === 'CANDIDATE_KIND_EXACT';
    const progress = `${t('depth {depth}', { depth: depth ?? 0 })}${final ? '' : '…'}`;
    fill(this.depth, depth ? (isExact ? t('exact') : progress) : '');
    fill(
      this.chances,
      ...(expectedShares && !candidates.length ? sides : []).map(({ colours }) =>
        html(
          'span',
          {},
          ...colours.map(chip),
          ' ',
          percent(shareOf(expectedShares ?? {}, colours[0], sides)),
        ),
      ),
    );
    const valued = candidates.flatMap((candidate) => {
      const row = this.rows.get(candidate.move);
      if (!row) return [];
      fill(row.value, valueOf(candidate, player, sides));
      fill(row.reasons, reasonsOf(candidate));
      row.reasons.title = reasonsOf(candidate);
      return [row];
    });
    const isFirst = this.order.length === 0;
    this.order = valued.map(({ element }) => element);
    // A row must not move away from the pointer or the keyboard.
    const isPointedAt = this.list.matches(':hover') && matchMedia('(hover)').matches;
    if (isFirst || !(isPointedAt || this.list.matches(':focus-within'))) this.sort();
    this.page.onNotes(
      valued.flatMap(({ move, value }) => (move.toField ? { move, text: value.textContent } : [])),
    );
  }

  sort() {
    if (this.order.some((row, i) => this.list.children[i] !== row))
      this.list.prepend(...this.order);
  }

  /**
   * @param {Ply} ply
   * @param {GamePosition} position
   * @param {AbortSignal} signal
   */
  async showBook(ply, position, signal) {
    ply.book ??= await bookMoves(position, this.rows.size, signal);
    for (const candidate of ply.book) {
      const value = valueOf(candidate, ply.listing?.state.player ?? '');
      this.rows.get(candidate.move)?.book.replaceChildren(t('book {value}', { value }));
    }
  }

  /** @param {AbortSignal} signal */
  async showPlayed(signal) {
    const { state, moves } = this.ply?.listing ?? {};
    if (!this.hasOpenings || !state?.player || !moves) return;
    const total = collection.games.length;
    const { reached, byMove } = await playedFrom(this.lines.rules, state, moves, signal);
    fill(
      this.files,
      total
        ? t('{reached} of {total} games came here.', { reached, total })
        : t('Add files of games to see what people played.'),
    );
    for (const [move, { people }] of this.rows) {
      const games = byMove.get(move);
      const label = games && describePlayed(games, state.player);
      fill(people, games && label && button(label, () => chooseGame(games), { class: 'textual' }));
    }
  }
}
