// The latest turns in words, the last first.

import { chip, html } from './dom.js';
import { t } from './language.js';
import { tellStep } from './story.js';
import { isRoll } from './words.js';

const MOST_TURNS = 70;

export class Log {
  constructor() {
    this.list = html('ol');
    this.element = html(
      'div',
      { class: 'log', role: 'log', tabindex: 0, 'aria-label': t('What has happened') },
      this.list,
    );
    /** @type {Map<Step, HTMLElement>} */
    this.items = new Map();
  }

  /**
   * Items that stay are left alone, so that a screen reader tells only of the new.
   * @param {PlacedStep[]} steps
   * @param {Seat[]} seats
   */
  show(steps, seats) {
    const told = steps
      .filter((step, i) => !isRoll(step) || !steps[i + 1]?.details)
      .slice(-MOST_TURNS);
    /** @type {Map<Step, HTMLElement>} */
    const items = new Map();
    let earlier = null;
    for (const step of told) {
      const item =
        this.items.get(step) ??
        html('li', {}, chip(step.player), html('span', {}, tellStep(step, step.before, seats)));
      if (!item.parentNode) {
        this.list.insertBefore(item, earlier);
        this.element.scrollTop = 0;
      }
      items.set(step, item);
      earlier = item;
    }
    for (const [step, item] of this.items) if (!items.has(step)) item.remove();
    this.items = items;
  }
}
