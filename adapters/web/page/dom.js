// Builds elements. Text always goes in as text nodes, so nobody's words can become markup.

import { colourLetter } from './colours.js';

/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */
/** @typedef {Node | string | number | false | undefined} Child */

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = children.filter((child) => child !== false && child !== undefined);
  // So that somebody on the keyboard keeps their place when a part is drawn again.
  const key =
    element.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : `${child}`)));
  if (key) focusKey(element, key);
}

/**
 * @param {Element} within
 * @param {string} key
 */
export function focusKey(within, key) {
  const found = within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (found instanceof HTMLElement || found instanceof SVGElement) {
    found.focus({ preventScroll: true });
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes An "on..." function becomes a listener.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? '' : `${value}`);
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html('button', { type: 'button', 'data-key': label, onclick, ...attributes }, label);
}

/**
 * @param {[string, string][]} choices Values and their labels.
 * @param {string} chosen
 * @param {Attributes} attributes
 */
export function select(choices, chosen, attributes = {}) {
  return html(
    'select',
    attributes,
    ...choices.map(([value, label]) =>
      html('option', { value, selected: value === chosen }, label),
    ),
  );
}

/**
 * A colour's mark: its letter says what its colour does.
 * @param {string} colour
 */
export function chip(colour) {
  return html('span', { class: `chip ${colour}`, 'aria-hidden': 'true' }, colourLetter(colour));
}

export const wantsMotion = () => !matchMedia('(prefers-reduced-motion: reduce)').matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) =>
  new Promise((done) => {
    setTimeout(done, milliseconds);
  });
