// What a game's page asks before it acts.

import { call } from './api.js';
import { ask } from './dialogs.js';
import { html } from './dom.js';
import { describeMove } from './words.js';

/**
 * Asks which is meant where there are several, and before a move that gives up a lap.
 * @param {LegalMove[]} moves
 */
export function settleMove(moves) {
  const hasEffect = (/** @type {string} */ code) =>
    moves.some(({ effects }) => effects?.includes(code));
  if (moves.length === 1 && !hasEffect('ends_lap')) return moves[0];
  let question = hasEffect('announces_lap') ? 'Announce a lap?' : 'Which move?';
  if (hasEffect('ends_lap')) question = 'This move ends your lap';
  return ask(
    question,
    moves.map((move) => [describeMove(move), move]),
  );
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function showLinks(name, signal) {
  const { sharedName } = await call('GameService/ShareGame', { name }, signal);
  const link = (/** @type {string} */ label, /** @type {string | undefined} */ target) =>
    html(
      'label',
      {},
      label,
      html('input', {
        readonly: true,
        value: new URL(`#${target}`, location.href).href,
        onfocus: (event) => /** @type {HTMLInputElement} */ (event.target).select(),
      }),
    );
  await ask('Links to this game', [], link('To watch', sharedName), link('To play', name));
}
