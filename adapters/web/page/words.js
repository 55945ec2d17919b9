// The API's messages in words.

import { colourName } from './colours.js';
import { fromApi, language, listed, t } from './language.js';

export { colourName };

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} code Such as "ends_lap". */
const spaced = (code) => code.replaceAll('_', ' ');

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {number} value
 * @param {number} digits
 */
export function signed(value, digits) {
  const fixed = Math.abs(value).toFixed(digits);
  const size = Number(fixed).toLocaleString(language, { minimumFractionDigits: digits });
  return Number(fixed) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** @param {Step} step */
export const isRoll = ({ kind }) => kind === 'ACTION_KIND_ROLL';

/** @param {LegalMove} move */
export const isPass = ({ kind }) => kind === 'ACTION_KIND_PASS';

/** @param {Step} step */
export const describeAction = ({ kind, move }) =>
  ({
    ACTION_KIND_PASS: t('passes'),
    ACTION_KIND_ROLL: t('rolls {face}', { face: move }),
    ACTION_KIND_RESIGNATION: t('resigns'),
    ACTION_KIND_TIMEOUT: t('runs out of time'),
  })[kind] ?? move;

/**
 * @param {Seat[] | undefined} seats
 * @param {string} colour
 */
export function nameOf(seats, colour) {
  return seats?.find((seat) => seat.colour === colour)?.participant || capital(colourName(colour));
}

/** @param {GameType} type */
export const gameTitle = ({ title }) => fromApi(title);

/**
 * The colours that win and lose with this one, itself among them.
 * @param {string} colour
 * @param {Side[]} [sides]
 */
export const sideOf = (colour, sides) =>
  sides?.find(({ colours }) => colours.includes(colour))?.colours ?? [colour];

/**
 * The chance of a colour's side. The API splits that among partners.
 * @param {Record<string, number>} shares
 * @param {string} colour
 * @param {Side[]} [sides]
 */
export const shareOf = (shares, colour, sides) =>
  sideOf(colour, sides).reduce((sum, each) => sum + (shares[each] ?? 0), 0);

/**
 * @param {Candidate} candidate
 * @param {string} player
 * @param {Side[]} [sides]
 */
export function valueOf({ score, kind, expectedShares }, player, sides) {
  if (score === undefined) return percent(shareOf(expectedShares, player, sides));
  return signed(score, kind === 'CANDIDATE_KIND_EXACT' ? 0 : 1);
}

/** @param {Candidate} candidate */
export const reasonsOf = ({ reasons = [] }) => reasons.map(({ text }) => fromApi(text)).join('; ');

/** @param {Pile} pile */
export function describePile({ colours }) {
  const [top, ...under] = colours.map(colourName);
  return under.length ? t('{top} over {under}', { top, under: under.join(', ') }) : top;
}

/**
 * The pile that a move takes up. Its text names the pile's colours where a field has unlike ones.
 * @param {LegalMove} move
 * @param {State} [state] Before it.
 */
export function pileOf({ move, fromField }, { piles = [], player } = {}) {
  const letters = /\((\w+)\)/.exec(move)?.[1];
  const isNamed = (/** @type {string[]} */ colours) =>
    !letters || `${[...letters].sort()}` === `${colours.map(([letter]) => letter).sort()}`;
  return piles.find(
    ({ field, colours }) => field === fromField && colours[0] === player && isNamed(colours),
  );
}

/**
 * Which pile goes where, by the names that the board shows.
 * @param {LegalMove} move
 * @param {State} [state] Before it.
 */
export function nameMove(move, state) {
  if (isPass(move)) return t('Pass');
  if (!move.fromField) return move.move;
  const places = { from: move.fromField, to: move.toField ?? '' };
  const pile = pileOf(move, state);
  if (!pile) return t('From {from} to {to}', places);
  if (pile.colours.length === 1) return t('Hat from {from} to {to}', places);
  return move.move.includes('(')
    ? t('Tower ({pile}) from {from} to {to}', { ...places, pile: describePile(pile) })
    : t('Tower from {from} to {to}', places);
}

/** @type {Record<string, string>} */
const EFFECTS = {
  goes_home: t('goes home'),
  announces_lap: t('announces a lap'),
  continues_lap: t('continues the lap'),
  completes_lap: t('completes the lap'),
  ends_lap: t('gives up the lap'),
};

/**
 * The same, and what the move does.
 * @param {LegalMove} move
 * @param {State} [state] Before it.
 */
export function describeMove(move, state) {
  const { fromField, captures = [], effects = [] } = move;
  const notes = effects.map((effect) => EFFECTS[effect] ?? spaced(effect));
  if (captures.length) {
    notes.unshift(
      fromField
        ? t('captures on {fields}', { fields: listed(captures) })
        : t('turns {count}', { count: captures.length }),
    );
  }
  return notes.length ? `${nameMove(move, state)}: ${notes.join(', ')}` : nameMove(move, state);
}

/** @type {Record<string, string>} */
const ENDINGS = {
  resignation: t('by resignation'),
  timeout: t('on time'),
  quiet_limit: t('by the quiet limit'),
};

/**
 * The highest first, as in "64–0". Empty in a game that keeps none.
 * @param {Outcome} outcome
 */
export const scoreText = ({ results }) =>
  results
    .flatMap(({ score }) => score ?? [])
    .sort((a, b) => b - a)
    .join('–');

/**
 * @param {Outcome} outcome
 * @param {Seat[] | undefined} seats
 * @param {Side[]} [sides]
 */
export function describeOutcome(outcome, seats, sides) {
  const winners = outcome.results.filter(({ share }) => share).map(({ colour }) => colour);
  const names = listed(winners.map((colour) => nameOf(seats, colour)));
  const isOneSide =
    outcome.reason === 'last_side' ||
    winners.every((colour) => sideOf(winners[0], sides).includes(colour));
  let who = isOneSide ? t('Winning team: {names}', { names }) : t('Shared by {names}', { names });
  if (winners.length === 1) who = t('Winner: {name}', { name: names });
  if (ENDINGS[outcome.reason]) return `${who} ${ENDINGS[outcome.reason]}`;
  return scoreText(outcome) ? `${who}, ${scoreText(outcome)}` : who;
}

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const hours = Math.floor(whole / 3600);
  if (hours >= 48) return t('{count} days', { count: Math.floor(hours / 24) });
  const two = (/** @type {number} */ number) => `${number}`.padStart(2, '0');
  const minutes = Math.floor(whole / 60) % 60;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}
