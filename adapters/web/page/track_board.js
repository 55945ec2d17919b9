// A board of paths along which piles move: first a pile is chosen, then where it goes.

import { askWarily } from './dialogs.js';
import { fill, svg, wantsMotion } from './dom.js';
import { drawPile, drawPiles } from './hats.js';
import { t } from './language.js';
import { distance, frameOf, nearestField, placeOf, plainLayout, roundLayout } from './layout.js';
import { drawMarks } from './marks.js';
import { keepingFocus, listenToKeys, offersDiffer, pickable } from './picking.js';
import { listenToPointer } from './pointer.js';
import { drawNames } from './track_names.js';
import { START_RADIUS, drawField, drawLine, drawRoute, drawTarget } from './track_shapes.js';
import { describeMove, nameMove, pileOf } from './words.js';

const STEP_MS = 110;
const RING_RADIUS = 0.6;
// A finger is broader than a field, and counts this far out, as long as no other field is nearer.
const FINGER_REACH = 1.2;

class TrackBoard {
  /**
   * @param {Board} board
   * @param {(moves: LegalMove[]) => void} onChoose
   */
  constructor(board, onChoose) {
    const round = roundLayout(board);
    this.onChoose = onChoose;
    this.layout = round ?? plainLayout(board);
    this.frame = frameOf(this.layout, START_RADIUS + 0.3);
    this.zones = new Map(
      board.zones
        ?.filter(({ kind }) => kind !== 'circle')
        .flatMap((zone) => zone.fields.map((field) => [field, zone])),
    );
    this.fields = new Map(
      [...this.layout].map(([name, place]) => [name, drawField(name, place, this.zones.get(name))]),
    );
    this.routes = svg('g');
    this.pieces = svg('g');
    this.marks = svg('g', { class: 'marks' });
    this.choices = svg('g');
    this.names = svg('g', { class: 'names' });
    this.carried = svg('g', { class: 'carried' });
    this.element = svg(
      'svg',
      {
        class: 'board track',
        viewBox: Object.values(this.frame).join(' '),
        tabindex: -1,
        role: 'group',
        'aria-label': t('The board'),
      },
      svg('rect', { class: 'ground', ...this.frame, rx: round ? this.frame.width / 2 : 0.6 }),
      ...(board.edges ?? []).map(({ fromField, toField }) =>
        drawLine(this.layout, [fromField, toField], 'path'),
      ),
      ...this.fields.values(),
      this.routes,
      this.pieces,
      this.marks,
      this.choices,
      this.names,
      this.carried,
    );
    /** @type {Scene} */
    this.scene = { state: {}, moves: [] };
    /** @type {string | undefined} */
    this.selected = undefined;
    /** The size of one, in fields. */
    this.pixel = 0;
    this.listen();
  }

  listen() {
    listenToKeys(this.element, this.layout, (field) =>
      field ? this.pick(field) : this.select(undefined),
    );
    listenToPointer(this.element, {
      fieldAt: (point, event) => this.fieldAt(point, event),
      onTap: (field) => this.pick(field),
      onMiss: () => wantsMotion() && this.choices.animate({ opacity: [1, 0.2, 1] }, 400),
      dragging: {
        mayBegin: (field) => this.sources.includes(field),
        onMove: (field, point) => this.carry(field, point),
        onEnd: (point) => this.drop(point),
      },
    });
    new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => {
        if (!width || !height) return;
        this.pixel = Math.max(this.frame.width / width, this.frame.height / height);
        this.drawNames();
      },
    ).observe(this.element);
  }

  get sources() {
    const { moves, onField } = this.scene;
    return onField ? [] : [...new Set(moves.flatMap(({ fromField }) => fromField ?? []))];
  }

  get offered() {
    return this.scene.moves.filter(({ fromField }) => fromField && fromField === this.selected);
  }

  /** @param {string | undefined} field */
  movesTo(field) {
    return this.offered.filter(({ toField }) => toField === field);
  }

  /** @param {string} field */
  radiusOf(field) {
    return this.zones.get(field)?.kind === 'start' ? START_RADIUS + 0.12 : RING_RADIUS;
  }

  /**
   * The field that a pointer means. In doubt that is the user's own pile, which plays no move.
   * @param {Point} point
   * @param {PointerEvent} event
   */
  fieldAt(point, { x, y, pointerType }) {
    const away = (/** @type {string} */ field) => distance(placeOf(this.layout, field), point);
    const nearest = nearestField(this.layout, point, FINGER_REACH);
    const isOnIt = nearest && (pointerType === 'touch' || away(nearest) <= this.radiusOf(nearest));
    // A tower is tall enough to stand in front of the next field, whose very middle must stay free.
    const isBullseye = nearest && away(nearest) < 0.3 && this.movesTo(nearest).length > 0;
    const touched = document
      .elementsFromPoint(x, y)
      .map((element) => element.closest('.piles')?.getAttribute('data-field'));
    const [own] = this.sources
      .filter((field) => touched.includes(field) || away(field) < this.radiusOf(field) + 0.1)
      .filter((field) => !isBullseye || field !== this.selected)
      .sort((a, b) => away(a) - away(b));
    return own ?? (isOnIt ? nearest : undefined);
  }

  /** @param {string} field */
  async pick(field) {
    const { moves, state, onField } = this.scene;
    const chosen = this.movesTo(field);
    if (onField) return onField(field);
    if (!chosen.length) return this.select(field);
    if (!this.sources.includes(field)) return this.onChoose(chosen);
    const wish = await askWarily(t('You have a pile on {field}', { field }), [
      [nameMove(chosen[0], state), () => this.onChoose(chosen)],
      [t('Choose the pile on {field}', { field }), () => this.select(field)],
    ]);
    return moves === this.scene.moves ? wish?.() : undefined;
  }

  /** @param {string | undefined} field The only pile that can move stays chosen. */
  select(field) {
    const { sources } = this;
    this.selected = sources.length === 1 ? sources[0] : field;
    keepingFocus(this.element, () => this.drawChoices());
    this.drawNames();
  }

  /**
   * @param {string} field
   * @param {Point} point
   */
  carry(field, point) {
    if (!this.sources.includes(field)) return;
    if (field !== this.selected) this.select(field);
    const pile = pileOf(this.offered[0], this.scene.state);
    const over = nearestField(this.layout, point, FINGER_REACH);
    const landing = over && this.movesTo(over).length ? placeOf(this.layout, over) : undefined;
    fill(
      this.carried,
      // Wide enough to show about a finger.
      landing &&
        svg('circle', {
          class: 'landing',
          cx: landing.x,
          cy: landing.y,
          r: Math.max(1, 30 * this.pixel),
        }),
      pile &&
        svg('g', { transform: `translate(${point.x} ${point.y}) scale(1.3)` }, drawPile(pile)),
    );
  }

  /** @param {Point | undefined} point */
  drop(point) {
    const wasCarried = this.carried.hasChildNodes();
    fill(this.carried);
    const chosen = point ? this.movesTo(nearestField(this.layout, point, FINGER_REACH)) : [];
    if (wasCarried && chosen.length) this.onChoose(chosen);
  }

  drawNames() {
    const { layout, frame, pixel } = this;
    const radiusOf = (/** @type {string} */ field) => this.radiusOf(field);
    fill(this.names, ...drawNames(this.scene, this.selected, { layout, frame, radiusOf, pixel }));
  }

  drawChoices() {
    const {
      layout,
      offered,
      scene: { last, state, onField },
    } = this;
    /** @type {(field: string, label: string, ...shapes: Node[]) => Node} */
    const offer = (field, label, ...shapes) =>
      pickable(field, placeOf(layout, field), label, ...shapes);
    /** @type {(field: string, look: string) => Node} */
    const ring = (field, look) => svg('circle', { class: look, r: this.radiusOf(field) });
    const targets = Map.groupBy(offered, ({ toField }) => toField ?? '');
    fill(
      this.routes,
      last?.route && drawRoute(layout, last, 'trail'),
      ...offered.map((move) => drawRoute(layout, move, 'route')),
    );
    fill(
      this.choices,
      ...(onField ? [...layout.keys()] : []).map((field) =>
        offer(field, field, ring(field, 'spot')),
      ),
      ...this.sources
        .filter((field) => !targets.has(field))
        .map((field) =>
          offer(
            field,
            t('Move from {field}', { field }),
            ring(field, field === this.selected ? 'source selected' : 'source'),
          ),
        ),
      ...[...targets].map(([field, moves]) =>
        offer(
          field,
          moves.map((move) => describeMove(move, state)).join('; '),
          ...drawTarget(moves, this.radiusOf(field)),
        ),
      ),
    );
  }

  drawPieces() {
    const {
      layout,
      scene: { state, last, isFresh },
    } = this;
    const byField = Map.groupBy(state.piles ?? [], ({ field }) => field);
    for (const [name, drawn] of this.fields)
      drawn.classList.toggle('is-occupied', byField.has(name));
    fill(
      this.pieces,
      ...[...byField]
        .sort(([a], [b]) => placeOf(layout, a).y - placeOf(layout, b).y)
        .map(([field, piles]) => {
          const drawn = drawPiles(
            piles,
            placeOf(layout, field),
            this.zones.get(field)?.kind === 'start',
          );
          if (isFresh && field === last?.toField && piles.length === 1 && wantsMotion()) {
            const stops = [last.fromField ?? field, ...(last.route ?? [])].map((stop) =>
              placeOf(layout, stop),
            );
            drawn.animate(
              stops.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` })),
              STEP_MS * stops.length,
            );
          }
          return drawn;
        }),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
    this.scene = scene;
    if (scene.state !== before.state) this.drawPieces();
    fill(this.marks, ...drawMarks(this.layout, scene, RING_RADIUS));
    if (scene.state !== before.state || offersDiffer(scene, before)) {
      fill(this.carried);
      this.select(undefined);
    } else this.drawNames();
  }
}

/**
 * @param {Board} board
 * @param {(moves: LegalMove[]) => void} onChoose Gets all that lead from one field to another.
 * @returns {BoardView}
 */
export const trackBoard = (board, onChoose) => new TrackBoard(board, onChoose);
