// The page's texts are written in English, and looked up in a dictionary for other languages.

import { norwegian } from './norwegian.js';
import { norwegianApi } from './norwegian_api.js';
import { norwegianStudy } from './norwegian_study.js';

const NORWEGIAN = ['nb', 'nn', 'no'];

const firstSpoken = navigator.languages
  .map((tag) => new Intl.Locale(tag).language)
  .find((code) => code === 'en' || NORWEGIAN.includes(code));

/** The language of the page: the first of the browser's that it speaks. */
export const language = NORWEGIAN.includes(firstSpoken ?? '') ? 'nb' : 'en';

const dictionary = new Map(
  language === 'nb' ? Object.entries({ ...norwegianStudy, ...norwegian }) : [],
);

const PLACE = /\{(\w+)\}/g;

/**
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
const filled = (text, values) => text.replace(PLACE, (place, name) => `${values[name] ?? place}`);

/**
 * A text in the page's language. Give it as a literal, so that the tests can find it.
 * @param {string} english With places such as {name}.
 * @param {Record<string, string | number>} values What stands in those places.
 */
export const t = (english, values = {}) => filled(dictionary.get(english) ?? english, values);

const phrases = Object.entries(language === 'nb' ? norwegianApi : {}).map(([english, text]) => {
  const pattern = english.replace(/[.*+?^$()|[\]\\]/g, '\\$&').replace(PLACE, '(?<$1>.+?)');
  return { pattern: new RegExp(`^${pattern}$`), text };
});

/**
 * A text that the API gave, in the page's language. The first phrase that fits it is used, and
 * what stands in the phrase's places is translated in turn. A text that none fits stays as it is.
 * @param {string} english
 * @returns {string}
 */
export function fromApi(english) {
  for (const { pattern, text } of phrases) {
    const match = pattern.exec(english);
    if (!match) continue;
    const parts = Object.entries(match.groups ?? {}).map(([name, part]) => [name, fromApi(part)]);
    return filled(text, Object.fromEntries(parts));
  }
  return english;
}

/** @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat(language === 'en' ? 'en-GB' : language).format(items);
