// The API's messages in words.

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
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** @param {Step} step */
export const isRoll = ({ kind }) => kind === 'ACTION_KIND_ROLL';

/** @param {LegalMove} move */
export const isPass = ({ kind }) => kind === 'ACTION_KIND_PASS';

/** @param {Step} step */
export const describeAction = ({ kind, move }) =>
  ({
    ACTION_KIND_PASS: 'passes',
    ACTION_KIND_ROLL: `rolls ${move}`,
    ACTION_KIND_RESIGNATION: 'resigns',
    ACTION_KIND_TIMEOUT: 'runs out of time',
  })[kind] ?? move;

/**
 * @param {Seat[] | undefined} seats
 * @param {string} colour
 */
export function nameOf(seats, colour) {
  return seats?.find((seat) => seat.colour === colour)?.participant || capital(colour);
}

/**
 * @param {Candidate} candidate
 * @param {string} player
 */
export function valueOf({ score, kind, expectedShares }, player) {
  if (score === undefined) return percent(expectedShares[player] ?? 0);
  return signed(score, kind === 'CANDIDATE_KIND_EXACT' ? 0 : 1);
}

/** @param {Candidate} candidate */
export const reasonsOf = ({ reasons = [] }) => reasons.map(({ text }) => text).join('; ');

/** @type {Record<string, string>} */
const EFFECTS = {
  goes_home: 'goes home',
  announces_lap: 'announces a lap',
  continues_lap: 'continues the lap',
  completes_lap: 'completes the lap',
  ends_lap: 'ends the lap',
};

/** @param {LegalMove} move */
export function describeMove({ move, fromField, captures = [], effects = [] }) {
  const notes = effects.map((effect) => EFFECTS[effect] ?? spaced(effect));
  if (captures.length) notes.unshift(fromField ? 'captures' : `turns ${captures.length}`);
  return notes.length ? `${move}: ${notes.join(', ')}` : move;
}

/** @param {Pile} pile */
export function describePile({ colours: [top, ...under] }) {
  return under.length ? `${top} over ${under.join(', ')}` : top;
}

/** @type {Record<string, string>} */
const ENDINGS = {
  resignation: ' by resignation',
  timeout: ' on time',
  quiet_limit: ' by the quiet limit',
};

/**
 * @param {Outcome} outcome
 * @param {Seat[] | undefined} seats
 */
export function describeOutcome({ reason, results }, seats) {
  const winners = results.filter(({ share }) => share).map(({ colour }) => nameOf(seats, colour));
  const scores = results.flatMap(({ score }) => score ?? []).sort((a, b) => b - a);
  const how = ENDINGS[reason] ?? (scores.length ? `, ${scores.join('–')}` : '');
  return `${winners.length === 1 ? 'Winner:' : 'Shared by'} ${winners.join(' and ')}${how}`;
}

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const hours = Math.floor(whole / 3600);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  const two = (/** @type {number} */ number) => `${number}`.padStart(2, '0');
  const minutes = Math.floor(whole / 60) % 60;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}
