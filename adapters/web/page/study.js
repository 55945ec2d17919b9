// Opens the page for studying that an address asks for.

import { analysisPage } from './analysis.js';
import { call } from './api.js';
import { arrangingPage } from './arranging.js';
import { t } from './language.js';

/**
 * @param {string} encoded
 * @returns {Analysis}
 */
function analysisIn(encoded) {
  try {
    return { position: {}, ...JSON.parse(decodeURIComponent(encoded)) };
  } catch {
    throw new Error(t('This link is damaged or cut short'));
  }
}

/**
 * @param {string} name
 * @param {string} route
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
async function storedGame(name, route, signal) {
  const game = await call('GameService/GetGame', { name }, signal);
  if (name.startsWith('seats/') && !game.state.outcome) {
    throw new Error(t('A seat gets its review once the game is over'));
  }
  return {
    position: game.position,
    // No more than this, since a seat may hold the secret by which it is played.
    seats: game.seats.map(({ colour, participant, ai }) => ({ colour, participant, ai })),
    givenCount: Number(game.labels?.given) || undefined,
    date: game.createTime.slice(0, 10),
    route,
  };
}

/**
 * @param {string} route
 * @param {AbortSignal} signal Aborted when the user goes elsewhere.
 * @returns {Promise<HTMLElement>}
 */
export async function studyPage(route, signal) {
  const [, watching = '', page, rest] =
    /^(watch\/)?(review[/?]|replay\/|setup\?)(.*)/.exec(route) ?? [];
  if (!page) throw new Error(t('No page has this address'));
  if (page === 'setup?') return arrangingPage(analysisIn(rest).position, signal);
  const analysis =
    page === 'review?' ? analysisIn(rest) : await storedGame(rest, watching + rest, signal);
  return analysisPage(analysis, page === 'replay/', signal);
}
