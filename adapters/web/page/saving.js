// Keeps an analysis: as a file in any format that can hold it, or as text to copy.

import { post } from './api.js';
import { ask } from './dialogs.js';
import { button, fill, html } from './dom.js';
import { t } from './language.js';
import { applyMoves } from './lines.js';

/**
 * @param {Analysis} analysis
 * @param {AbortSignal} signal
 * @returns {Promise<{files: WrittenFile[], transcript: string}>}
 */
async function write({ position: given, seats, ...rest }, signal) {
  const { position, state } = await applyMoves({ position: given, brief: true }, signal);
  const body = JSON.stringify({ ...rest, game: { position, seats, state } });
  return (await post('records/write', body, signal)).json();
}

/** @param {string[]} leftOut */
function describeLoss(leftOut) {
  /** @type {Record<string, string>} */
  const words = {
    moves: t('moves'),
    variations: t('variations'),
    rules: t('variants of the rules'),
    names: t('names'),
    given: t('which moves were given'),
  };
  const parts = leftOut.map((part) => words[part] ?? part).join(', ');
  return parts && t('without {parts}', { parts });
}

/** @param {Analysis} analysis */
function fileNameOf({ position, seats = [], date }) {
  const words = [position.rules?.gameType, ...seats.map(({ participant }) => participant), date];
  return words
    .join(' ')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join('-')
    .slice(0, 80);
}

/**
 * @param {string} label
 * @param {string} text
 */
function copyField(label, text) {
  const input = html('input', { readonly: true, value: text });
  const done = html('small', { role: 'status' });
  const copy = () => {
    input.select();
    // Unlike navigator.clipboard, this also works on a page that came by plain HTTP.
    fill(done, document.execCommand('copy') ? t('Copied') : t('Copy it by hand'));
  };
  return html(
    'div',
    { class: 'copy' },
    html('label', {}, label, input),
    button(t('Copy'), copy, { 'aria-label': `${t('Copy')}: ${label}` }),
    done,
  );
}

/**
 * @param {{saved: Analysis, line: GamePosition, position: string, link: string}} kept
 * @param {AbortSignal} signal
 */
export async function offerToKeep({ saved, line, position, link }, signal) {
  const [{ files }, { transcript }] = await Promise.all([
    write(saved, signal),
    write({ position: line }, signal),
  ]);
  const links = files
    .toSorted((a, b) => a.leftOut.length - b.leftOut.length)
    .map(({ format, ending, text, leftOut }) =>
      html(
        'a',
        {
          class: 'button',
          download: `${fileNameOf(saved)}.${ending}`,
          href: URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' })),
        },
        html('b', {}, format === 'transcript' ? t('Transcript') : format.toUpperCase()),
        html('small', {}, describeLoss(leftOut)),
      ),
    );
  await ask(
    t('Save or copy'),
    [],
    html('div', { class: 'downloads' }, ...links),
    copyField(t('The moves of this line'), transcript),
    copyField(t('This position'), position),
    copyField(t('A link to this analysis'), new URL(link, location.href).href),
  );
  for (const { href } of links) URL.revokeObjectURL(href);
}
