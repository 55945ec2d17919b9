// How a series stands, and the way to its next round.

import { call } from './api.js';
import { button, fill, html } from './dom.js';

/** @param {Series} series */
function drawTotals({ rounds = [], roundCount, totals, winners }) {
  const title = winners
    ? `The series goes to ${winners.join(' and ')}`
    : `Series: round ${rounds.length} of ${roundCount}`;
  return [
    html('h2', {}, title),
    html(
      'ul',
      { class: 'players' },
      ...totals.map(({ participant, points = 0 }) =>
        html(
          'li',
          {},
          html('bdi', { class: 'who' }, participant),
          html('b', { class: 'count' }, Number(points.toFixed(2))),
        ),
      ),
    ),
  ];
}

/**
 * @param {HTMLElement} card
 * @param {Game} round
 * @param {boolean} mayAct
 * @param {AbortSignal} signal
 */
export async function showSeries(card, { seriesName: name, name: gameName }, mayAct, signal) {
  if (!name) return;
  const series = await call('GameService/GetSeries', { name }, signal);
  const latest = series.rounds?.at(-1);
  const goOn = async () => {
    const next =
      latest?.gameName !== gameName
        ? latest?.gameName
        : (await call('GameService/StartRound', { name, requestId: gameName }, signal)).name;
    location.hash = next ?? '';
  };
  const hasNext = latest?.gameName !== gameName || (latest.outcome && !series.winners);
  fill(
    card,
    ...drawTotals(series),
    Boolean(mayAct && hasNext) && button('Next round', goOn, { class: 'primary' }),
  );
  card.hidden = false;
}
