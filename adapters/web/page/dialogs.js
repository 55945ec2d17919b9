// Questions and passing messages.

import { button, html } from './dom.js';
import { t } from './language.js';

// Longer than the two taps of a double tap lie apart.
const WARY_MS = 600;

/**
 * @template T
 * @param {string} question
 * @param {[string, T, string?][]} answers Labels, their values and perhaps their classes.
 * @param {{kind?: string, refusal?: string}} manner A class for the whole, and the way out's label.
 * @param {Node[]} more
 */
function open(question, answers, { kind = '', refusal }, more) {
  const dialog = html('dialog', { 'aria-label': question, class: `card ${kind}` });
  /** @type {PromiseWithResolvers<T | undefined>} */
  const { promise, resolve } = Promise.withResolvers();
  const close = (/** @type {T | undefined} */ value) => {
    resolve(value);
    dialog.close();
    dialog.remove();
  };
  const buttons = [
    ...answers.map(([label, value, look = 'primary']) =>
      button(label, () => close(value), { class: look }),
    ),
    button(refusal ?? (answers.length ? t('Cancel') : t('Close')), () => close(undefined)),
  ];
  dialog.append(
    html('h2', {}, question),
    ...more,
    html('div', { class: 'row answers' }, ...buttons),
  );
  dialog.addEventListener('cancel', () => close(undefined));
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    close(answers[0]?.[1]);
  });
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, buttons, promise };
}

/**
 * Gives the value of the answer chosen, or undefined if the user backs out.
 * @template T
 * @param {string} question
 * @param {[string, T][]} answers Labels and their values.
 * @param {Node[]} more Stands between the question and the answers.
 * @returns {Promise<T | undefined>}
 */
export const ask = (question, answers, ...more) => open(question, answers, {}, more).promise;

/**
 * The same, for a question whose answer acts in a game. It leaves the board in sight, and neither
 * a second tap nor a second press of the key that opened it can answer it.
 * @template T
 * @param {string} question
 * @param {[string, T, string?][]} answers
 * @param {{warning?: string, refusal?: string}} manner The warning says what would be lost.
 * @returns {Promise<T | undefined>}
 */
export function askWarily(question, answers, { warning, refusal } = {}) {
  const { dialog, buttons, promise } = open(
    question,
    answers,
    { kind: warning ? 'beside warning' : 'beside', refusal },
    [html('p', {}, warning)],
  );
  for (const each of buttons) each.disabled = true;
  dialog.tabIndex = -1;
  dialog.focus();
  setTimeout(() => buttons.forEach((each) => (each.disabled = false)), WARY_MS);
  return promise;
}

export function cancelQuestions() {
  for (const dialog of document.querySelectorAll('dialog'))
    dialog.dispatchEvent(new Event('cancel'));
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = /** @type {HTMLElement} */ (document.getElementById('notice'));
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    notice.hidden = true;
  }, 6000);
}
