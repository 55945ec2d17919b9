// How a series stands, and the way to its next round.

import { call } from './api.js';
import { button, fill, html, pause } from './dom.js';

const LOOK_AGAIN_MS = 2000;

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
export async function showSeries(card, round, mayAct, signal) {
  const { seriesName: name, name: gameName } = round;
  if (!name) return;
  const series = await call('GameService/GetSeries', { name }, signal);
  const latest = series.rounds?.at(-1);
  const hasBegun = latest?.gameName !== gameName;
  const goOn = async () => {
    const next = hasBegun
      ? latest?.gameName
      : (await call('GameService/StartRound', { name, requestId: gameName }, signal)).name;
    location.hash = `${mayAct ? '' : 'watch/'}${next}`;
  };
  const hasNext = hasBegun || (mayAct && latest.outcome && !series.winners);
  fill(
    card,
    ...drawTotals(series),
    Boolean(hasNext) && button('Next round', goOn, { class: 'primary' }),
  );
  // Nothing tells a watcher when the players begin the next round.
  if (!mayAct && !hasNext && latest?.outcome && !series.winners)
    pause(LOOK_AGAIN_MS).then(() => showSeries(card, round, mayAct, signal));
  card.hidden = false;
}
