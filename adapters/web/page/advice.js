// What each move is worth, refined live, with the reasons.

import { follow, within } from './api.js';
import { fill, html } from './dom.js';
import { t } from './language.js';
import { nameMove, reasonsOf, sideOf, valueOf } from './words.js';

const LIMITS = { time: '15s', noBook: true };
const MOST_CANDIDATES = 64;

/**
 * @param {Candidate} candidate
 * @param {boolean} hasPartner
 */
function explainValues({ score }, hasPartner) {
  if (score !== undefined) {
    return t(
      'Each value is how far ahead (+) or behind (−) the mover can expect to end. The best is framed. A value with no decimals is proven.',
    );
  }
  return hasPartner
    ? t(
        "Each value is the team's chance to win after that move. ★ is Brett's choice, which also weighs how soon it wins.",
      )
    : t(
        "Each value is the mover's chance to win after that move. ★ is Brett's choice, which also weighs how soon it wins.",
      );
}

export class Advice {
  /**
   * @param {AbortSignal} signal
   * @param {(notes: Scene['notes']) => void} onNotes
   */
  constructor(signal, onNotes) {
    this.signal = signal;
    this.onNotes = onNotes;
    this.searching = within(signal);
    /** @type {{position: GamePosition, listing: Listing, sides?: Side[]} | undefined} */
    this.subject = undefined;
    this.toggle = html('input', {
      type: 'checkbox',
      checked: localStorage.advice === 'true',
      onchange: () => {
        localStorage.advice = this.toggle.checked;
        return this.search();
      },
    });
    this.depth = html('small');
    this.legend = html('p', { class: 'legend-of-values' });
    this.list = html('ol', { class: 'advice', tabindex: 0, 'aria-label': t('Move values') });
    this.element = html(
      'section',
      { class: 'card' },
      html(
        'div',
        { class: 'row apart' },
        html('label', { class: 'switch' }, this.toggle, t('Show move values')),
        this.depth,
      ),
      this.legend,
      this.list,
    );
  }

  /** @param {Advice['subject']} subject Undefined while nobody has a choice. */
  setSubject(subject) {
    this.subject = subject;
    return this.search();
  }

  async search() {
    this.searching.abort();
    this.searching = within(this.signal);
    this.show({});
    if (!this.toggle.checked || !this.subject?.listing.moves) return;
    const request = {
      position: this.subject.position,
      limits: LIMITS,
      candidateCount: MOST_CANDIDATES,
    };
    await follow(
      'SuggestionService/AnalyzePosition',
      request,
      this.searching.signal,
      (suggestion) => this.show(suggestion),
    );
  }

  /** @param {Suggestion} suggestion */
  show({ candidates = [], depth, final }) {
    const { listing: { state, moves = [] } = { state: {} }, sides } = this.subject ?? {};
    const { player = '' } = /** @type {State} */ (state);
    const valued = candidates.flatMap((candidate) =>
      moves
        .filter(({ move }) => move === candidate.move)
        .map((move) => ({ candidate, move, text: valueOf(candidate, player, sides) })),
    );
    const isExact = candidates[0]?.kind === 'CANDIDATE_KIND_EXACT';
    fill(
      this.depth,
      depth && (isExact ? t('exact') : `${t('depth {depth}', { depth })}${final ? '' : '…'}`),
    );
    fill(
      this.legend,
      candidates[0] && explainValues(candidates[0], sideOf(player, sides).length > 1),
    );
    fill(
      this.list,
      ...valued.map(({ candidate, move, text }) =>
        html(
          'li',
          { 'data-move': move.move },
          html('b', {}, nameMove(move, state)),
          html('span', { class: 'value' }, text),
          html('small', {}, reasonsOf(candidate)),
        ),
      ),
    );
    this.onNotes(valued.filter(({ move }) => move.toField));
  }
}
