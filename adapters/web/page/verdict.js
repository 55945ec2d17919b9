// How good an action was.

import { follow } from './api.js';
import { button, html } from './dom.js';
import { t } from './language.js';
import { latest, moveNamed, movesOf, pathBetween } from './tree.js';
import { describeAction, nameMove, percent, reasonsOf, shareOf, signed, valueOf } from './words.js';

// No opening has a name after this many actions.
const LONGEST_OPENING = 40;

/** @param {MoveReview} review */
export const isMistake = ({ loss, shareLoss = 0 }) =>
  loss === undefined ? shareLoss >= 0.05 : loss >= 4;

/**
 * @param {number} value
 * @param {number} digits
 */
export const decimal = (value, digits) => signed(value, digits).replace('+', '');

/**
 * The API splits a chance among partners, but a move loses for both.
 * @param {MoveReview} review
 * @param {Side[] | undefined} sides
 * @returns {MoveReview}
 */
export function forWholeSide(review, sides) {
  const { player, best, played } = review;
  if (!best || !played) return review;
  const [most, got] = [best, played].map((each) => shareOf(each.expectedShares, player, sides));
  return { ...review, shareLoss: Math.max(0, most - got) };
}

/**
 * A move in the words of the board.
 * @param {Ply | undefined} from
 * @param {string} text
 */
export function wordsFor(from, text) {
  const move = moveNamed(from, text);
  return move ? nameMove(move, from?.listing?.state) : text;
}

/** @param {{loss?: number, shareLoss?: number}} verdict */
export const lossOf = ({ loss, shareLoss = 0 }) =>
  loss === undefined ? percent(shareLoss) : decimal(loss, 1);

/** @param {Ply} ply */
export const titleOf = ({ step, number }) =>
  step ? `${step.forced ? '' : `${number}. `}${describeAction(step)}` : t('The start');

/**
 * The last name that its line has passed through.
 * @param {Ply} ply
 */
export const openingOf = (ply) => latest(ply, ({ review }) => review?.opening).review?.opening;

/**
 * Reviews one action outside the game, as deeply as those of the game.
 * @param {import('./lines.js').Lines} lines
 * @param {Ply} ply
 * @param {AbortSignal} signal
 */
export async function judge(lines, ply, signal) {
  if (ply.review?.played || !ply.parent) return ply.review;
  const known = ply.depth > LONGEST_OPENING ? ply.parent : lines.root;
  const start = (await lines.listingOf(known, signal)).state.text;
  const path = pathBetween(known, ply);
  await follow(
    'SuggestionService/ReviewGame',
    {
      position: { rules: lines.rules, start, moves: movesOf(path) },
      givenMoveCount: path.length - 1,
    },
    signal,
    ({ move }) => {
      if (!move) return;
      const reviewed = path[move.number - 1];
      // The earlier ones come without a verdict, but with their openings.
      if (reviewed === ply || !reviewed.review) reviewed.review = forWholeSide(move, lines.sides);
    },
  );
  return ply.review;
}

/**
 * The move played, and perhaps the best beside it.
 * @param {Ply} ply
 * @param {Side[] | undefined} sides
 * @param {{hidesBest?: boolean, onTry?: (move: string) => void}} options
 */
export function drawComparison({ review, parent }, sides, { hidesBest, onTry }) {
  if (!review?.played || !review.best) return undefined;
  const { player, played, best } = review;
  /** @type {(kind: string, candidate: Candidate, name: Node) => Node} */
  const row = (kind, candidate, name) =>
    html(
      'li',
      {},
      html('span', { class: 'who' }, html('span', { class: `key ${kind}` }), name),
      html('span', { class: 'value' }, valueOf(candidate, player, sides)),
      html('small', {}, reasonsOf(candidate)),
    );
  const playedName = t('Played: {move}', { move: wordsFor(parent, played.move) });
  const bestName = t('Best: {move}', { move: wordsFor(parent, best.move) });
  const offer = onTry && button(bestName, () => onTry(best.move), { class: 'textual' });
  return html(
    'ul',
    { class: 'compared' },
    row('played', played, html('b', {}, playedName)),
    !hidesBest && best.move !== played.move && row('best', best, offer ?? html('b', {}, bestName)),
  );
}

/**
 * @param {Ply} ply
 * @param {Side[] | undefined} sides
 * @param {(move: string) => void} onTry Plays that move in its place.
 */
export function drawVerdict(ply, sides, onTry) {
  const { review } = ply;
  if (review?.luck) {
    const points = signed(100 * shareOf(review.luck, review.player, sides), 1);
    return [html('p', {}, t('Luck: {points} points of chance', { points }))];
  }
  if (!review?.played) return [];
  const loss = lossOf(review);
  let judgement = t('Loses {loss}', { loss });
  if (isMistake(review)) judgement = t('A mistake: loses {loss}', { loss });
  if (review.move === review.best?.move) judgement = t('The best move');
  return [
    html('p', { class: isMistake(review) && 'mistake' }, judgement),
    drawComparison(ply, sides, { onTry }),
  ];
}
