// Begins a new game from a position under analysis.

import { call, newRequestId } from './api.js';
import { ask } from './dialogs.js';
import { html } from './dom.js';
import { t } from './language.js';
import { colourName } from './words.js';

/**
 * @param {GamePosition} position
 * @param {Seat[]} earlierSeats
 * @param {string} mover
 * @param {AbortSignal} signal
 */
export async function playOn(position, earlierSeats, mover, signal) {
  /** @type {Seat[]} */
  const againstBrett = earlierSeats.map(({ colour }) =>
    colour === mover ? { colour, participant: t('You') } : { colour, participant: 'Brett', ai: {} },
  );
  const seats = await ask(
    t('Who plays on?'),
    [
      [t('You as {colour}, against Brett', { colour: colourName(mover) }), againstBrett],
      [t('The same players'), earlierSeats],
    ],
    html('p', {}, t("This begins a new game. The browser's Back returns to the analysis.")),
  );
  if (!seats) return;
  const request = { game: { position, seats }, requestId: newRequestId() };
  location.hash = (await call('GameService/CreateGame', request, signal)).name;
}
