// The options of the rules in a player's words. A guest at a seat cannot ask the API for them.

import { fromApi, listed, t } from './language.js';
import { capital } from './words.js';

/** @type {Record<string, [string, string]>} Titles and texts. */
const OPTIONS = {
  empties: [t('Empty squares'), t('Who scores those that are left at the end')],
  players: [t('Players'), t('Two play red and blue; three play red, green and blue')],
  colours: [t('Colours'), t('Those in play, if not the usual ones')],
  first: [t('First to move'), t('Otherwise the highest roll begins')],
  hats: [t('Hats'), t('How many each player begins with')],
  teams: [
    t('Teams'),
    t(
      "Red and blue play against green and yellow. Partners do not take each other, and free each other's hats",
    ),
  ],
  sweep: [t('Sweep'), t('A move takes every pile that it passes')],
  lap: [
    t('Lap'),
    t('A last pile may announce a lap of the circle. Completing it wins back all lost hats'),
  ],
  quiet: [
    t('Quiet limit'),
    t('After this many moves without a capture, most free hats wins; 0 for never'),
  ],
  people: [
    t('Late quiet limit'),
    t('Once these colours are all out, a quiet limit holds for the rest'),
  ],
  board: [t('Own board'), t('From a board file')],
};

// The list of players shows these.
const PLAIN_TO_SEE = ['players', 'colours', 'first'];

/** @param {Pick<RuleOption, 'name' | 'description'>} option */
export function optionText({ name, description }) {
  const [title, text] = OPTIONS[name] ?? [capital(name), description];
  return { title, text };
}

/** @param {Rules} rules */
export function variantsInForce({ options = {} }) {
  return Object.entries(options)
    .filter(([name, value]) => !PLAIN_TO_SEE.includes(name) && !['false', '0'].includes(value))
    .sort()
    .map(([name, value]) => {
      const { title, text } = optionText({ name, description: '' });
      const isSwitch = value === 'true' || name === 'board';
      return {
        title: isSwitch ? title : `${title}: ${listed(value.split('+').map(fromApi))}`,
        text,
      };
    });
}
