// What each move is worth, refined live, with the reasons.

import { follow, within } from './api.js';
import { fill, html } from './dom.js';
import { reasonsOf, valueOf } from './words.js';

const LIMITS = { time: '15s', noBook: true };
const MOST_CANDIDATES = 64;

export class Advice {
  /**
   * @param {AbortSignal} signal
   * @param {(notes: Scene['notes']) => void} onNotes
   */
  constructor(signal, onNotes) {
    this.signal = signal;
    this.onNotes = onNotes;
    this.searching = within(signal);
    /** @type {{position: GamePosition, listing: Listing} | undefined} */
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
    this.list = html('ol', { class: 'advice' });
    this.element = html(
      'section',
      { class: 'card' },
      html(
        'div',
        { class: 'row apart' },
        html('label', { class: 'switch' }, this.toggle, 'Show move values'),
        this.depth,
      ),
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
    const { state: { player = '' } = {}, moves = [] } = this.subject?.listing ?? {};
    const isExact = candidates[0]?.kind === 'CANDIDATE_KIND_EXACT';
    fill(this.depth, depth && (isExact ? 'exact' : `depth ${depth}${final ? '' : '…'}`));
    fill(
      this.list,
      ...candidates.map((candidate) =>
        html(
          'li',
          {},
          html('b', {}, candidate.move),
          html('span', { class: 'value' }, valueOf(candidate, player)),
          html('small', {}, reasonsOf(candidate)),
        ),
      ),
    );
    this.onNotes(
      candidates.flatMap((candidate) =>
        moves
          .filter(({ move, toField }) => toField && move === candidate.move)
          .map((move) => ({ move, text: valueOf(candidate, player) })),
      ),
    );
  }
}
