// Questions and passing messages.

import { button, html } from './dom.js';

/**
 * Gives the value of the answer chosen, or undefined if the user backs out.
 * @template T
 * @param {string} question
 * @param {[string, T][]} answers Labels and their values.
 * @param {Node[]} more Stands between the question and the answers.
 * @returns {Promise<T | undefined>}
 */
export function ask(question, answers, ...more) {
  return new Promise((resolve) => {
    const dialog = html('dialog', { 'aria-label': question, class: 'card' });
    const close = (/** @type {T | undefined} */ value) => {
      resolve(value);
      dialog.close();
      dialog.remove();
    };
    const buttons = answers.map(([label, value]) =>
      button(label, () => close(value), { class: 'primary' }),
    );
    dialog.append(
      html('h2', {}, question),
      ...more,
      html(
        'div',
        { class: 'row' },
        ...buttons,
        button(answers.length ? 'Cancel' : 'Close', () => close(undefined)),
      ),
    );
    dialog.addEventListener('cancel', () => close(undefined));
    dialog.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      close(answers[0]?.[1]);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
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
