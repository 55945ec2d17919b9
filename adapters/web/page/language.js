// The page's texts are written in English, and looked up in a dictionary for other languages.

import { norwegian } from './norwegian.js';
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

/**
 * A text in the page's language. Give it as a literal, so that the tests can find it.
 * @param {string} english With places such as {name}.
 * @param {Record<string, string | number>} values What stands in those places.
 */
export function t(english, values = {}) {
  const text = dictionary.get(english) ?? english;
  return text.replace(/\{(\w+)\}/g, (place, name) => `${values[name] ?? place}`);
}
