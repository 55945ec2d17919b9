// How a game went, move by move: the lead, or each colour's chance to win.

import { svg } from './dom.js';

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 344, 10, 150];
const DASHES = ['', '7 3', '2 3', '9 3 2 3'];
export const GRAPH_BOX = `0 0 ${RIGHT + 16} ${BOTTOM + 10}`;

/** @param {MoveReview} review */
export const isMistake = ({ loss, shareLoss = 0 }) =>
  loss === undefined ? shareLoss >= 0.05 : loss >= 4;

/**
 * Which action a place across the graph stands for.
 * @param {number} part From 0 at the picture's left edge to 1 at its right.
 * @param {number} length
 */
export const numberAt = (part, length) =>
  Math.round((length * (part * (RIGHT + 16) - LEFT)) / (RIGHT - LEFT));

/**
 * @param {MoveReview[]} reviews
 * @param {string[]} colours
 * @param {number} length Of the whole game.
 * @param {number} current
 */
export function drawGraph(reviews, colours, length, current) {
  const judged = reviews.filter(({ played }) => played);
  const hasScores = colours.length === 2 && judged[0]?.played?.score !== undefined;
  /** @type {(review: MoveReview, colour: string) => number} */
  const valueFor = ({ played, player }, colour) =>
    hasScores
      ? (played?.score ?? 0) * (player === colour ? 1 : -1)
      : 100 * (played?.expectedShares[colour] ?? 0);
  const lead = Math.max(1, ...judged.map((review) => Math.abs(valueFor(review, colours[0]))));
  const high = hasScores ? 8 * Math.ceil(lead / 8) : 100;
  const low = hasScores ? -high : 0;
  const xOf = (/** @type {number} */ number) =>
    LEFT + ((RIGHT - LEFT) * number) / Math.max(length, 1);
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
        svg('text', { x: RIGHT + 9, y: points[points.length - 1][1] }, colour[0].toUpperCase()),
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
    caption: hasScores ? `The lead of ${colours[0]}` : 'Chances to win',
    shapes: [
      ...rules,
      svg('line', { class: 'cursor', x1: xOf(current), x2: xOf(current), y1: TOP, y2: BOTTOM }),
      ...lines,
      ...mistakes,
    ],
  };
}
