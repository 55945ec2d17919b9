// What the colours are called.

import { fromApi, t } from './language.js';

/** @param {string} colour */
export const colourName = (colour) => fromApi(colour);

/** @type {Record<string, string>} In Norwegian these two begin alike. */
const LETTERS = { green: t('G'), yellow: t('Y') };

/** @param {string} colour */
export const colourLetter = (colour) =>
  LETTERS[colour] ?? colourName(colour).charAt(0).toUpperCase();
