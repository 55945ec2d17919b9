// A form's fields for a game's options, as ListGameTypes describes them.

import { html, select } from './dom.js';
import { fromApi, t } from './language.js';
import { optionText } from './variants.js';
import { colourName } from './words.js';

const MAX_FILE_BYTES = 64 << 10;
const COLOUR_SETS = ['colours', 'people'];

/**
 * A box for each colour, read as in "green+yellow".
 * @param {string} name
 * @param {string[]} colours
 */
function colourSet(name, colours) {
  const boxes = colours.map((value) => html('input', { type: 'checkbox', name, value }));
  const labels = boxes.map((box) => html('label', { class: 'switch' }, box, colourName(box.value)));
  return {
    input: html('div', { class: 'colour-set' }, ...labels),
    read: () =>
      boxes
        .filter(({ checked }) => checked)
        .map(({ value }) => value)
        .join('+'),
  };
}

/** @param {File} file */
async function textOf(file) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(t('{file} is larger than 64 KiB', { file: file.name }));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}

/**
 * @param {RuleOption} option
 * @param {string[]} colours All that the game has.
 * @returns {{input: HTMLElement, read: () => string | Promise<string>}}
 */
function inputFor({ name, choices, fileText, defaultValue = '' }, colours) {
  if (COLOUR_SETS.includes(name) && colours.length) return colourSet(name, colours);
  if (choices?.includes('true')) {
    const input = html('input', { type: 'checkbox', name, checked: defaultValue === 'true' });
    return { input, read: () => `${input.checked}` };
  }
  if (choices) {
    const values = choices.includes(defaultValue) ? choices : ['', ...choices];
    const input = select(
      values.map((value) => [value, value ? fromApi(value) : t('any')]),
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
  const colours = options.find(({ name }) => name === 'first')?.choices ?? [];
  const fields = options.map((option) => ({ option, ...inputFor(option, colours) }));
  const labels = fields.map(({ option, input }) => {
    const { title, text } = optionText(option);
    const words = html('span', { class: 'who' }, title, html('small', {}, text));
    return input instanceof HTMLDivElement
      ? html('div', { class: 'option', role: 'group', 'aria-label': title }, words, input)
      : html('label', { class: 'option' }, words, input);
  });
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
        html('summary', {}, t('Variants')),
        html('div', { class: 'stack' }, ...labels.filter((label, i) => !isCommon(label, i))),
      ),
    ),
    /**
     * @param {boolean} isForSeries Unless it is told, a series gives the empty squares to nobody.
     * @returns {Promise<Rules>}
     */
    async read(isForSeries = false) {
      const values = await Promise.all(fields.map(({ read }) => read()));
      const isImplied = (/** @type {number} */ i) =>
        values[i] === options[i].defaultValue && !(isForSeries && options[i].name === 'empties');
      const chosen = fields
        .map(({ option }, i) => [option.name, values[i]])
        .filter(([, value], i) => value && !isImplied(i));
      return { gameType, options: Object.fromEntries(chosen) };
    },
  };
}
