// A form's fields for a game's options, as ListGameTypes describes them.

import { html, select } from './dom.js';
import { capital } from './words.js';

const MAX_FILE_BYTES = 64 << 10;

/** @param {File} file */
async function textOf(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 64 KiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}

/**
 * @param {RuleOption} option
 * @returns {{input: HTMLElement, read: () => string | Promise<string>}}
 */
function inputFor({ name, choices, fileText, defaultValue = '' }) {
  if (choices?.includes('true')) {
    const input = html('input', { type: 'checkbox', name, checked: defaultValue === 'true' });
    return { input, read: () => `${input.checked}` };
  }
  if (choices) {
    const values = choices.includes(defaultValue) ? choices : ['', ...choices];
    const input = select(
      values.map((value) => [value, value || 'any']),
      defaultValue,
      { name },
    );
    return { input, read: () => input.value };
  }
  const input = html(
    'input',
    fileText ? { type: 'file', name } : { name, placeholder: defaultValue },
  );
  return { input, read: () => (input.files?.[0] ? textOf(input.files[0]) : input.value.trim()) };
}

/** @param {GameType} type */
export function ruleFields({ name: gameType, options = [] }) {
  const fields = options.map((option) => ({ option, ...inputFor(option) }));
  const labels = fields.map(({ option, input }) =>
    html(
      'label',
      { class: 'option' },
      html('span', { class: 'who' }, capital(option.name), html('small', {}, option.description)),
      input,
    ),
  );
  // The number of players is the one option that nearly everybody wants.
  const isCommon = (/** @type {HTMLElement} */ _, /** @type {number} */ i) =>
    options[i].name === 'players';
  return {
    element: html(
      'div',
      { class: 'stack' },
      ...labels.filter(isCommon),
      html(
        'details',
        {},
        html('summary', {}, 'Variants'),
        html('div', { class: 'stack' }, ...labels.filter((label, i) => !isCommon(label, i))),
      ),
    ),
    /** @returns {Promise<Rules>} */
    async read() {
      const values = await Promise.all(fields.map(({ read }) => read()));
      const chosen = fields
        .map(({ option }, i) => [option.name, values[i]])
        .filter(([, value], i) => value && value !== options[i].defaultValue);
      return { gameType, options: Object.fromEntries(chosen) };
    },
  };
}
