// The moves of a tree in writing, each variation set in under the move that it replaces.

import { chip, fill, html } from './dom.js';
import { t } from './language.js';
import { latest } from './tree.js';
import { isMistake, titleOf } from './verdict.js';

// Only so many plies to either side of the current one are listed, so that a long game stays quick.
const REACH = 70;

export class MoveList {
  /** @param {(ply: Ply) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.element = html('div', { class: 'move-list', role: 'group', 'aria-label': t('Moves') });
    /** @type {WeakMap<Ply, HTMLElement>} They are kept, so that no redrawing takes one from under a click. */
    this.buttons = new WeakMap();
    /** @type {Ply[]} */
    this.listed = [];
  }

  /** @param {Ply} ply */
  buttonFor(ply) {
    const made =
      this.buttons.get(ply) ??
      html(
        'button',
        { type: 'button', onclick: () => this.goTo(ply) },
        chip(ply.step?.player ?? ''),
        titleOf(ply),
      );
    this.buttons.set(ply, made);
    this.listed.push(ply);
    return made;
  }

  /**
   * What follows a ply.
   * @param {Ply} from
   * @param {number} lastDepth
   * @returns {HTMLElement[]}
   */
  drawLine(from, lastDepth) {
    const parts = [];
    for (let ply = from; ply.children.length > 0 && ply.depth < lastDepth;) {
      const [next] = ply.children;
      const goesOn = next.isInGame || !ply.isInGame || ply.depth === 0;
      if (goesOn) parts.push(this.buttonFor(next));
      for (const other of ply.children.slice(goesOn ? 1 : 0)) {
        const moves = [this.buttonFor(other), ...this.drawLine(other, lastDepth)];
        parts.push(html('div', { class: 'variation' }, ...moves));
      }
      if (!goesOn) break;
      ply = next;
    }
    return parts;
  }

  /** @param {Ply} current */
  show(current) {
    const first = latest(current, ({ depth }) => depth <= current.depth - REACH);
    const hadFocus = this.element.contains(document.activeElement);
    this.listed = [];
    const parts = this.drawLine(first, current.depth + REACH);
    if (parts.length) fill(this.element, first.depth > 0 && '…', ...parts);
    else fill(this.element, html('small', {}, t('Make a move on the board.')));
    for (const ply of this.listed) {
      this.buttons.get(ply)?.setAttribute('aria-current', `${ply === current}`);
      // The list is one stop for the Tab key, and the arrow keys go through it.
      this.buttons.get(ply)?.setAttribute('tabindex', ply === current ? '0' : '-1');
    }
    this.markMistakes();
    const shown = this.buttons.get(current) ?? this.buttons.get(this.listed[0]);
    shown?.setAttribute('tabindex', '0');
    if (hadFocus) shown?.focus({ preventScroll: true });
    const top = shown?.offsetTop ?? 0;
    const { scrollTop, clientHeight } = this.element;
    const isInSight =
      top >= scrollTop && top + (shown?.offsetHeight ?? 0) <= scrollTop + clientHeight;
    if (!isInSight) this.element.scrollTop = top - clientHeight / 2;
  }

  markMistakes() {
    for (const ply of this.listed) {
      this.buttons.get(ply)?.classList.toggle('mistake', !!ply.review && isMistake(ply.review));
    }
  }
}
