// Tells in words what has happened, by comparing the board before a step with the board after it.

import { fromApi, listed, t } from './language.js';
import { colourName, isRoll, nameOf, pileOf, scoreText } from './words.js';

/**
 * The colours that are more often in one list than in another, as in "2 red hats and 1 blue hat".
 * @param {string[]} more
 * @param {string[]} fewer
 */
function surplus(more, fewer) {
  const phrases = [...new Set(more)].flatMap((colour) => {
    const [a, b] = [more, fewer].map((list) => list.filter((each) => each === colour).length);
    return a > b ? fromApi(`${a - b} ${colour} ${a - b === 1 ? 'hat' : 'hats'}`) : [];
  });
  return listed(phrases);
}

/** @param {Pile[]} piles */
const hatsIn = (piles) => piles.flatMap(({ colours }) => colours);

/** @param {Pile[]} piles */
const topsOf = (piles) => piles.map(({ colours }) => colours[0]);

/**
 * @param {LegalMove} move
 * @param {State} before
 * @param {State} after
 */
function tellChanges(move, before, { piles: now = [], outcome }) {
  const { piles: then = [] } = before;
  const { captures = [], effects = [], toField = '' } = move;
  const wereTaken = (/** @type {Pile[]} */ piles) =>
    hatsIn(piles.filter(({ field }) => captures.includes(field)));
  // The pile that arrives holds the hats that it took, and must not be counted as staying.
  const arrived = now.filter(
    ({ field, colours }) => field === toField && colours[0] === before.player,
  );
  const stayed = then.filter(
    ({ field, colours }) => field === toField && colours[0] === before.player,
  );
  const taken = surplus(
    wereTaken(then.filter((pile) => !stayed.includes(pile))),
    wereTaken(now.filter((pile) => !arrived.includes(pile))),
  );
  const removed = effects.includes('goes_home') && surplus(hatsIn(then), hatsIn(now));
  const freed = surplus(topsOf(now), topsOf(then));
  const beaten = [...new Set(topsOf(then))].filter((colour) => !topsOf(now).includes(colour));
  return [
    taken && t('Took {hats}.', { hats: taken }),
    removed && t('Brought {hats} home, out of the game.', { hats: removed }),
    freed && t('Freed {hats}.', { hats: freed }),
    beaten.length > 0 &&
      !outcome &&
      t('No free hat is left for {colours}.', { colours: listed(beaten.map(colourName)) }),
  ];
}

/** @type {Record<string, string>} */
const LAP_NEWS = {
  ends_lap: t('Gave up the lap.'),
  announces_lap: t('Announced a lap.'),
  continues_lap: t('Ran on with the lap.'),
  completes_lap: t('Completed the lap.'),
};

/**
 * @param {LegalMove} move
 * @param {string} name
 * @param {State | undefined} before
 * @param {State | undefined} after
 */
function tellJourney(move, name, before, after) {
  const { fromField: from = '', toField: to = '', route = [], captures, effects = [] } = move;
  const size = pileOf(move, before)?.colours.length;
  const pile = size ? (size > 1 ? t('a tower') : t('a hat')) : t('a pile');
  const values = { name, face: before?.die ?? route.length, pile, from, to };
  return [
    effects.includes('goes_home')
      ? t('{name} rolled {face} and moved {pile} home from {from}.', values)
      : t('{name} rolled {face} and moved {pile} from {from} to {to}.', values),
    ...(before && after
      ? tellChanges(move, before, after)
      : [captures && t('Captured on {fields}.', { fields: listed(captures) })]),
    ...Object.keys(LAP_NEWS).map((code) => effects.includes(code) && LAP_NEWS[code]),
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * A move is told with the roll that it used.
 * @param {Step} step With its details and its state.
 * @param {State | undefined} before
 * @param {Seat[] | undefined} seats
 */
export function tellStep(step, before, seats) {
  const { player, kind, move, forced, details, state } = step;
  const name = nameOf(seats, player);
  if (isRoll(step)) return t('{name} rolled {face}.', { name, face: move });
  if (kind === 'ACTION_KIND_RESIGNATION') return t('{name} resigned.', { name });
  if (kind === 'ACTION_KIND_TIMEOUT') return t('{name} ran out of time.', { name });
  if (kind === 'ACTION_KIND_PASS') {
    return forced ? t('{name} had no move, and passed.', { name }) : t('{name} passed.', { name });
  }
  if (details?.fromField) return tellJourney(details, name, before, state);
  const count = details?.captures?.length;
  return count
    ? t('{name} played {move} and turned {count}.', { name, move, count })
    : t('{name} played {move}.', { name, move });
}

/**
 * Why the score is not what the board shows, if it is not.
 * @param {Outcome} outcome
 * @param {Board} board
 */
export function explainScore(outcome, { fields, traits }) {
  const { reason, results } = outcome;
  if (traits.scoreUnit !== 'disc' || results.every(({ score, count = 0 }) => score === count))
    return '';
  if (reason !== 'no_moves')
    return t('A game that ends so is scored {score}.', { score: scoreText(outcome) });
  const counts = results.map(({ count = 0 }) => count).sort((a, b) => b - a);
  const values = { discs: counts.join('–'), count: fields.length - counts[0] - counts[1] };
  if (counts[0] === counts[1])
    return t('Neither can move at {discs}. The {count} empty squares are split.', values);
  return values.count === 1
    ? t('Neither can move at {discs}. The empty square goes to the winner.', values)
    : t('Neither can move at {discs}. The {count} empty squares go to the winner.', values);
}
