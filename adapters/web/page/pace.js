// How long each step of another player stays in sight. An AI answers too fast to be followed.

import { html, select } from './dom.js';
import { t } from './language.js';
import { isRoll } from './words.js';

/** @type {Record<string, [string, number]>} Labels, and how many times the usual wait. */
const PACES = {
  slow: [t('Slow'), 1.8],
  normal: [t('Normal'), 1],
  fast: [t('Fast'), 0.4],
  none: [t('At once'), 0],
};
const [GLANCE_MS, ROLL_MS, SENTENCE_MS, EVENT_MS] = [550, 700, 1400, 2400];

const chosenPace = () => (localStorage.pace in PACES ? localStorage.pace : 'normal');

export const isPaced = () => PACES[chosenPace()][1] > 0;

/**
 * @param {Step} step
 * @param {boolean} isOwn Whether the user made it, and so needs no time to read of it.
 */
export function waitAfter(step, isOwn) {
  const { fromField, captures, effects } = step.details ?? {};
  let wait = SENTENCE_MS;
  if (fromField && (captures || effects)) wait = EVENT_MS;
  if (isRoll(step)) wait = ROLL_MS;
  if (isOwn || (step.details && !fromField)) wait = GLANCE_MS;
  return wait * PACES[chosenPace()][1];
}

export function paceField() {
  const choice = select(
    Object.entries(PACES).map(([value, [label]]) => [value, label]),
    chosenPace(),
    { name: 'pace', onchange: () => (localStorage.pace = choice.value) },
  );
  return html(
    'label',
    { class: 'option' },
    html('span', { class: 'who' }, t("Pace of others' moves")),
    choice,
  );
}
