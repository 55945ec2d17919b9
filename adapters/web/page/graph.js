// How a game went, move by move: the lead, or each colour's chance to win.

import { colourLetter } from './colours.js';
import { svg } from './dom.js';
import { t } from './language.js';
import { isMistake } from './verdict.js';
import { colourName, shareOf } from './words.js';

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 344, 10, 150];
const DASHES = ['', '7 3', '2 3', '9 3 2 3'];
export const GRAPH_BOX = `0 0 ${RIGHT + 16} ${BOTTOM + 10}`;

/**
 * @param {number} number
 * @param {number} length
 */
const placeOf = (number, length) => LEFT + ((RIGHT - LEFT) * number) / Math.max(length, 1);

/**
 * @param {number} current
 * @param {number} length
 */
export function drawCursor(current, length) {
  const x = placeOf(current, length);
  return svg('line', { class: 'cursor', x1: x, x2: x, y1: TOP, y2: BOTTOM });
}

/**
 * Which action a place across the graph stands for.
 * @param {number} part From 0 at the picture's left edge to 1 at its right.
 * @param {number} length
 */
export const numberAt = (part, length) =>
  Math.round((length * (part * (RIGHT + 16) - LEFT)) / (RIGHT - LEFT));

/**
 * @param {MoveReview[]} reviews
 * @param {{sides: Side[], traits: Traits}} board
 * @param {number} length Of the whole game.
 */
export function drawGraph(reviews, { sides, traits }, length) {
  const colours = sides.map((side) => side.colours[0]);
  const judged = reviews.filter(({ played }) => played);
  const hasScores = colours.length === 2 && Boolean(traits.scoreUnit);
  /** @type {(review: MoveReview, colour: string) => number} */
  const valueFor = ({ played, player }, colour) =>
    hasScores
      ? (played?.score ?? 0) * (player === colour ? 1 : -1)
      : 100 * shareOf(played?.expectedShares ?? {}, colour, sides);
  const lead = judged.reduce(
    (most, review) => Math.max(most, Math.abs(valueFor(review, colours[0]))),
    1,
  );
  const high = hasScores ? 8 * Math.ceil(lead / 8) : 100;
  const low = hasScores ? -high : 0;
  const xOf = (/** @type {number} */ number) => placeOf(number, length);
  const yOf = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);

  const rules = [low, (low + high) / 2, high].flatMap((value) => [
    svg('line', { class: 'rule', x1: LEFT, x2: RIGHT, y1: yOf(value), y2: yOf(value) }),
    svg(
      'text',
      { x: LEFT - 17, y: yOf(value) },
      value > 0 && hasScores && '+',
      value,
      !hasScores && '%',
    ),
  ]);
  const lines = (hasScores ? colours.slice(0, 1) : colours).flatMap((colour, i) => {
    const points = judged.map((review) => [xOf(review.number), yOf(valueFor(review, colour))]);
    return [
      svg('polyline', {
        class: hasScores ? 'lead' : colour,
        points: points.join(' '),
        'stroke-dasharray': DASHES[i],
      }),
      !hasScores &&
        points.length > 0 &&
        svg(
          'text',
          { x: RIGHT + 9, y: points[points.length - 1][1] },
          sides[i].colours.map(colourLetter).join(''),
        ),
    ];
  });
  const mistakes = judged
    .filter(isMistake)
    .map((review) =>
      svg('circle', {
        class: 'mistake',
        r: 3.2,
        cx: xOf(review.number),
        cy: yOf(valueFor(review, hasScores ? colours[0] : review.player)),
      }),
    );
  return {
    caption: hasScores
      ? t('The lead of {colour}', { colour: colourName(colours[0]) })
      : t('Chances to win'),
    shapes: [...rules, ...lines, ...mistakes],
  };
}
