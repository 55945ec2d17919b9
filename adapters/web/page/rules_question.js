// Asks which game is meant, and with which variants.

import { ask } from './dialogs.js';
import { fill, html, select } from './dom.js';
import { t } from './language.js';
import { ruleFields } from './rule_fields.js';
import { gameTitle } from './words.js';

/**
 * Gives undefined if the user backs out.
 * @template T
 * @param {string} question
 * @param {[string, T][]} answers
 * @param {GameType[]} types
 * @param {GameType} likeliest
 */
export async function askForRules(question, answers, types, likeliest = types[0]) {
  let fields = ruleFields(likeliest);
  const holder = html('div', {}, fields.element);
  const choice = select(
    types.map((type) => [type.name, gameTitle(type)]),
    likeliest.name,
    { 'aria-label': t('Game') },
  );
  choice.addEventListener('change', () => {
    fields = ruleFields(types[choice.selectedIndex]);
    fill(holder, fields.element);
  });
  const answer = await ask(question, answers, choice, holder);
  return answer && { answer, rules: await fields.read() };
}
