// Links that let others watch a game, or play one of its seats.

import { call, isOpenToAll } from './api.js';
import { ask } from './dialogs.js';
import { button, chip, fill, html } from './dom.js';
import { t } from './language.js';
import { nameOf } from './words.js';

/**
 * @param {{label: string, colour?: string, target?: string, make: string}} link With no target, it is yet to be made.
 * @param {(wish: {colour?: string, revoke: boolean}) => unknown} share
 */
function drawLink({ label, colour, target, make }, share) {
  const input = html('input', {
    readonly: true,
    value: new URL(`#${target}`, location.href).href,
    'aria-label': label,
    onfocus() {
      input.select();
    },
  });
  const copy = button(
    t('Copy'),
    async () => {
      await navigator.clipboard.writeText(input.value);
      fill(copy, t('Copied'));
    },
    { class: 'small', hidden: !isSecureContext },
  );
  const toggle = button(
    target ? t('Withdraw') : make,
    () => share({ colour, revoke: Boolean(target) }),
    { class: 'small', 'data-key': `link ${colour}` },
  );
  return html(
    'div',
    { class: 'link', 'data-for': colour ?? 'watchers' },
    html(
      'div',
      { class: 'row' },
      colour && chip(colour),
      html('bdi', { class: 'who' }, label),
      toggle,
    ),
    target && html('div', { class: 'row' }, input, copy),
  );
}

/**
 * @param {Game} game
 * @param {boolean} isOpen
 */
function drawCautions({ seriesName }, isOpen) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return [
    isOpen
      ? html(
          'p',
          { class: 'caution' },
          t(
            'This server asks for no token. Anyone who can reach it can open its first page, and move in any game, whichever link they were given.',
          ),
        )
      : html(
          'small',
          {},
          t(
            'A link to a seat needs no token. A watcher needs a token of their own for this server.',
          ),
        ),
    isLocal && html('small', {}, t('This address works only on this computer.')),
    seriesName && html('small', {}, t('The links follow the series through all its rounds.')),
  ];
}

/**
 * In a series it is the latest round that is shared, whose links pass on to the rest.
 * @param {Game} shown
 * @param {AbortSignal} signal
 */
export async function showLinks(shown, signal) {
  const name = shown.seriesName ?? shown.name;
  const links = html('div', { class: 'stack' });

  /** @param {{colour?: string, revoke: boolean}} wish */
  async function share(wish) {
    const { sharedName, seats } = await call(
      'GameService/ShareGame',
      { name, changesOnly: true, ...wish },
      signal,
    );
    const forSeats = seats
      .filter(({ ai }) => !ai)
      .map(({ colour, seatName }) => ({
        label: t('To play as {name}', { name: nameOf(seats, colour) }),
        colour,
        target: seatName,
        make: t('Invite'),
      }));
    const forWatchers = { label: t('To watch'), target: sharedName, make: t('Make a link') };
    fill(links, ...[forWatchers, ...forSeats].map((link) => drawLink(link, share)));
  }

  const [isOpen] = await Promise.all([isOpenToAll(shown.name, signal), share({ revoke: false })]);
  await ask(
    t('Links to this game'),
    [],
    links,
    html('div', { class: 'stack' }, ...drawCautions(shown, isOpen)),
  );
}
