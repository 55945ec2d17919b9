// Shows the page that the address asks for.

import { ApiError } from './api.js';
import { cancelQuestions, notify } from './dialogs.js';
import { fill, html } from './dom.js';
import { language, t } from './language.js';
import { lobbyPage } from './lobby.js';
import { acceptRecords } from './records.js';
import { studyPage } from './study.js';
import { tablePage } from './table.js';
import { capital } from './words.js';

const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
let visit = new AbortController();

/** Somebody who came to watch, or to play one seat, is shown no way to the other games. */
const isVisitor = () => /^#((watch|review|replay)\/)*(watch|shared|seats)\//.test(location.hash);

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
  part('#games').hidden = isVisitor();
  if (isVisitor()) part('.brand').removeAttribute('href');
  else part('.brand').setAttribute('href', '#');
  const page = await pageFor(location.hash.slice(1), signal).catch((/** @type {Error} */ error) =>
    html(
      'section',
      { class: 'card' },
      html('h1', {}, t('This cannot be shown')),
      html('p', {}, capital(error.message)),
      !isVisitor() && html('a', { href: '#' }, t('Back to the games')),
    ),
  );
  if (signal.aborted) return;
  fill(part('main'), page);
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
// A key that is held down must not choose again among whatever has come under it since.
addEventListener(
  'keydown',
  (event) => {
    const isOnControl =
      event.target instanceof Element && event.target.closest('button, a, input, .pickable');
    const isTyping = event.key === ' ' && event.target instanceof HTMLInputElement;
    if (!event.repeat || !['Enter', ' '].includes(event.key) || !isOnControl || isTyping) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
for (const kind of ['paste', 'dragover', 'drop']) {
  addEventListener(
    kind,
    (event) => {
      if (!isVisitor()) return;
      event.stopPropagation();
      // Or the browser would open the file itself.
      if (kind !== 'paste') event.preventDefault();
    },
    true,
  );
}
document.documentElement.lang = language;
fill(part('#games'), t('Games'));
fill(part('#offline'), t('The connection is lost. Trying again…'));
acceptRecords();
showPage();
