// Shows the page that the address asks for.

import { ApiError } from './api.js';
import { cancelQuestions, notify } from './dialogs.js';
import { fill, html } from './dom.js';
import { lobbyPage } from './lobby.js';
import { acceptRecords } from './records.js';
import { studyPage } from './study.js';
import { tablePage } from './table.js';
import { capital } from './words.js';

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
let visit = new AbortController();

/**
 * @param {string} route
 * @param {AbortSignal} signal Aborted when the user goes elsewhere.
 */
async function pageFor(route, signal) {
  const [, watching, name] = /^(watch\/)?((?:games|seats|shared)\/.*)/.exec(route) ?? [];
  if (name) return tablePage(name, !watching && !name.startsWith('shared/'), signal);
  return route ? studyPage(route, signal) : lobbyPage(signal);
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
