// How a series stands, and the way to its next round.

import { call } from './api.js';
import { fill, html, pause } from './dom.js';
import { language, listed, t } from './language.js';

const LOOK_AGAIN_MS = 2000;

/** @param {Series} series */
const drawTotals = ({ totals }) =>
  html(
    'ul',
    { class: 'players' },
    ...totals.map(({ participant, points = 0 }) =>
      html(
        'li',
        {},
        html('bdi', { class: 'who' }, participant),
        html(
          'b',
          { class: 'count' },
          points.toLocaleString(language, { maximumFractionDigits: 2 }),
        ),
      ),
    ),
  );

export class SeriesCard {
  /**
   * @param {boolean} mayAct
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(mayAct, signal, onChange) {
    this.mayAct = mayAct;
    this.signal = signal;
    this.onChange = onChange;
    /** @type {Series | undefined} Only the owner can read it. */
    this.series = undefined;
    this.element = html('section', { class: 'card series', hidden: true });
  }

  get verdict() {
    const winners = this.series?.winners;
    return winners && t('The series goes to {names}', { names: listed(winners) });
  }

  /** @param {Game} round */
  async show(round) {
    const { seriesName: name, roundNumber, roundCount, state } = round;
    if (!name && !roundNumber) return;
    if (name && (!this.series || state.outcome)) {
      this.series = await call('GameService/GetSeries', { name }, this.signal);
      this.onChange();
    }
    // Rounds that an earlier release began carry no number.
    const { rounds = [], roundCount: count = roundCount ?? 0 } = this.series ?? {};
    const number = roundNumber ?? rounds.findIndex(({ gameName }) => gameName === round.name) + 1;
    fill(
      this.element,
      html('h2', {}, this.verdict ?? t('Series: round {number} of {count}', { number, count })),
      this.series && drawTotals(this.series),
    );
    this.element.hidden = false;
    // Nothing tells somebody who watches by a game's own name when the next round begins.
    if (name && !this.mayAct && state.outcome && !this.verdict && !this.wayOn(round)) {
      await pause(LOOK_AGAIN_MS);
      await this.show(round);
    }
  }

  /**
   * What leads from this round to the next, if anything does yet.
   * @param {Game} round
   */
  wayOn({ name: gameName, state }) {
    const { name, rounds, winners } = this.series ?? {};
    const latest = rounds?.at(-1);
    if (!latest || !state.outcome) return undefined;
    if (latest.gameName !== gameName) {
      return () => (location.hash = `${this.mayAct ? '' : 'watch/'}${latest.gameName}`);
    }
    if (!this.mayAct || winners || !latest.outcome) return undefined;
    return async () => {
      const next = await call('GameService/StartRound', { name, requestId: gameName }, this.signal);
      location.hash = next.name;
    };
  }
}
