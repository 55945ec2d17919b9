// Shows the page that the address asks for.

import { ApiError, call } from './api.js';
import { cancelQuestions, notify } from './dialogs.js';
import { fill, html } from './dom.js';
import { lobbyPage } from './lobby.js';
import { acceptRecords } from './records.js';
import { reviewPage } from './review.js';
import { tablePage } from './table.js';
import { capital } from './words.js';

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
let visit = new AbortController();

/**
 * @param {string} route
 * @param {AbortSignal} signal Aborted when the user goes elsewhere.
 */
async function pageFor(route, signal) {
  const rest = route.replace(/^\w+./, '');
  if (route.startsWith('games/')) return tablePage(route, true, signal);
  if (route.startsWith('shared/')) return tablePage(route, false, signal);
  const [, watching, reviewed] = /^(watch\/)?review\/(.*)/.exec(route) ?? [];
  if (reviewed !== undefined) {
    const game = await call('GameService/GetGame', { name: reviewed }, signal);
    return reviewPage({ ...game, route: `${watching ?? ''}${reviewed}` }, signal);
  }
  if (route.startsWith('watch/')) return tablePage(rest, false, signal);
  if (route.startsWith('review?')) return reviewPage(JSON.parse(decodeURIComponent(rest)), signal);
  return lobbyPage(signal);
}

async function showPage() {
  visit.abort();
  cancelQuestions();
  visit = new AbortController();
  const { signal } = visit;
  const page = await pageFor(location.hash.slice(1), signal).catch((/** @type {Error} */ error) =>
    html(
      'section',
      { class: 'card' },
      html('h1', {}, 'This cannot be shown'),
      html('p', {}, capital(error.message)),
      html('a', { href: '#' }, 'Back to the games'),
    ),
  );
  if (signal.aborted) return;
  fill(main, page);
  scrollTo(0, 0);
}

// Whatever fails after a page is shown ends up here.
addEventListener('unhandledrejection', (event) => {
  const { reason } = event;
  const wasLeft = reason?.name === 'AbortError';
  if (!wasLeft) notify(capital(`${reason?.message ?? reason}`));
  if (wasLeft || reason instanceof ApiError) event.preventDefault();
});
addEventListener('hashchange', showPage);
// A browser keeps a page that was left, connections and all, in case the user comes back.
addEventListener('pagehide', () => visit.abort());
addEventListener('pageshow', ({ persisted }) => persisted && showPage());
acceptRecords();
showPage();
