// The review of the game's own line: its graph and each player's account.

import { follow } from './api.js';
import { button, chip, fill, html, svg } from './dom.js';
import { GRAPH_BOX, drawCursor, drawGraph, numberAt } from './graph.js';
import { t } from './language.js';
import { decimal, forWholeSide, isMistake, lossOf, titleOf } from './verdict.js';
import { capital, nameOf, percent, sideOf, signed } from './words.js';

// Reviews can come by the hundred each second, and a long game's graph is dear to draw.
const REDRAW_MS = 250;

/**
 * @param {PlayerReview} player
 * @param {PlayerReview[]} side The player and any partner, among whom the API splits every chance.
 */
function drawAccount(player, side) {
  if (!player.moveCount && !player.balance) return [t('made no move of their own')];
  if (!player.balance) return [t('lost {loss}', { loss: lossOf(player) })];
  const { shareLoss = 0, moveCount = 1, balance } = player;
  const sum = (/** @type {keyof typeof balance} */ part) =>
    side.reduce((total, each) => total + (each.balance?.[part] ?? 0), 0);
  const points = (/** @type {number} */ share) => signed(100 * share, 0);
  const own = side.length * (balance.ownErrors ?? 0);
  const mean = decimal((100 * side.length * shareLoss) / moveCount, 2);
  return [
    t('lost {points} points a move', { points: mean }),
    html(
      'small',
      {},
      t("Start {start}, luck {luck}, own errors {own}, others' errors {others}, end {end}", {
        start: percent(sum('startShare')),
        luck: points(sum('luck')),
        own: points(own),
        others: points(sum('ownErrors') + sum('othersErrors') - own),
        end: percent(sum('endShare')),
      }),
    ),
  ];
}

export class Review {
  /**
   * @param {import('./lines.js').Lines} lines
   * @param {Seat[]} seats
   * @param {number} givenCount As players count.
   * @param {{goTo(ply: Ply): void, retry(mistakes: Ply[]): void, onReviews(): void}} page
   */
  constructor(lines, seats, givenCount, page) {
    this.lines = lines;
    this.seats = seats;
    this.page = page;
    this.length = lines.game.length - 1;
    this.givenLength =
      lines.game.find(({ number }) => number >= givenCount)?.depth ?? lines.gameEnd.depth;
    /** @type {MoveReview[]} */
    this.reviews = [];
    this.redrawing = 0;

    this.caption = html('h2');
    this.curves = svg('g');
    this.cursor = svg('g');
    const graph = svg(
      'svg',
      { class: 'graph', viewBox: GRAPH_BOX, role: 'img', 'aria-label': t('The score graph') },
      this.curves,
      this.cursor,
    );
    graph.addEventListener('click', ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      this.goTo(numberAt((clientX - left) / width, this.length));
    });
    /** @type {HTMLInputElement} */
    this.slider = html('input', {
      type: 'range',
      min: 0,
      max: this.length,
      'aria-label': t('Place in the game'),
      oninput: () => this.goTo(this.slider.valueAsNumber),
    });
    const hidden = this.length === 0;
    this.graphCard = html(
      'section',
      { class: 'card graph-card', hidden },
      this.caption,
      graph,
      this.slider,
    );
    this.summary = html('section', { class: 'card summary', hidden });
  }

  /** @param {number} depth */
  goTo(depth) {
    this.page.goTo(this.lines.game[Math.max(0, Math.min(depth, this.length))]);
  }

  /** @param {Ply} ply Of the game. */
  pointAt({ depth }) {
    this.slider.valueAsNumber = depth;
    fill(this.cursor, drawCursor(depth, this.length));
  }

  /** @param {AbortSignal} signal */
  async run(signal) {
    if (this.length === 0) return;
    this.draw(undefined);
    const { game, gameEnd, sides } = this.lines;
    const request = { position: this.lines.historyOf(gameEnd), givenMoveCount: this.givenLength };
    try {
      await follow('SuggestionService/ReviewGame', request, signal, ({ move, summary }) => {
        if (move) {
          this.reviews[move.number - 1] = forWholeSide(move, sides);
          game[move.number].review = this.reviews[move.number - 1];
        }
        if (summary) this.draw(summary);
        else this.redrawing ||= setTimeout(() => this.draw(undefined), REDRAW_MS);
      });
    } catch (error) {
      this.draw(undefined);
      const { message } = /** @type {Error} */ (error);
      fill(this.summary, html('h2', {}, t('The review stopped')), html('p', {}, capital(message)));
    }
  }

  /** @param {ReviewSummary | undefined} summary */
  draw(summary) {
    clearTimeout(this.redrawing);
    this.redrawing = 0;
    const { caption, shapes } = drawGraph(this.reviews, this.lines, this.length);
    fill(this.caption, caption);
    fill(this.curves, ...shapes);
    this.page.onReviews();
    if (!summary) {
      const progress = html('progress', { value: this.reviews.length, max: this.length });
      fill(this.summary, html('label', { class: 'progress' }, t('Reviewing…'), progress));
      return;
    }
    const { opening, players } = summary;
    fill(
      this.summary,
      html('h2', {}, opening ? t('Opening: {opening}', { opening }) : t('Summary')),
      ...players.map((player) => this.drawPlayer(player, players)),
    );
  }

  /**
   * @param {PlayerReview} player
   * @param {PlayerReview[]} all
   */
  drawPlayer(player, all) {
    const { colour, worstMoves = [] } = player;
    const { game, sides } = this.lines;
    const side = all.filter((each) => sideOf(colour, sides).includes(each.colour));
    const name = nameOf(this.seats, colour);
    const mistakes = game.filter(({ review }) => review?.player === colour && isMistake(review));
    return html(
      'div',
      { class: 'account', role: 'group', 'aria-label': name },
      chip(colour),
      html('span', { class: 'who' }, html('bdi', {}, name), ' ', ...drawAccount(player, side)),
      html(
        'div',
        { class: 'row' },
        ...worstMoves.map((depth) =>
          button(titleOf(game[depth]), () => this.goTo(depth), { class: 'small' }),
        ),
        mistakes.length > 0 &&
          button(t('Try again'), () => this.page.retry(mistakes), { class: 'small primary' }),
      ),
    );
  }
}
