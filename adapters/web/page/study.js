// The addresses that lead to a review.

import { call } from './api.js';
import { lobbyPage } from './lobby.js';
import { reviewPage } from './review.js';

/**
 * @param {string} route
 * @param {AbortSignal} signal Aborted when the user goes elsewhere.
 * @returns {Promise<HTMLElement>}
 */
export async function studyPage(route, signal) {
  const [, watching, reviewed] = /^(watch\/)?review\/(.*)/.exec(route) ?? [];
  if (reviewed !== undefined) {
    const game = await call('GameService/GetGame', { name: reviewed }, signal);
    return reviewPage({ ...game, route: `${watching ?? ''}${reviewed}` }, signal);
  }
  if (route.startsWith('review?')) {
    return reviewPage(JSON.parse(decodeURIComponent(route.slice('review?'.length))), signal);
  }
  return lobbyPage(signal);
}
