// Going through a game: by buttons, by keys, or by itself.

import { button, fill, html } from './dom.js';
import { t } from './language.js';
import { endOf, latest } from './tree.js';

const REPLAY_MS = 1000;

export class Stepper {
  /**
   * @param {{current: Ply, lines: import('./lines.js').Lines, goTo(ply: Ply): unknown}} page
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    this.page = page;
    this.timer = 0;
    this.toGame = button(t('Back to the game'), () => this.go(this.targets.g), {
      title: t('Key: {key}', { key: 'G' }),
    });
    this.replayButton = button(t('Replay'), () => (this.timer ? this.pause() : this.replay()));
    this.element = html(
      'div',
      { class: 'stepper' },
      button(t('Start'), () => this.go(this.targets.Home)),
      button(t('Back'), () => this.go(this.targets.ArrowLeft)),
      button(t('Next'), () => this.go(this.targets.ArrowRight)),
      button(t('End'), () => this.go(this.targets.End)),
      this.replayButton,
      this.toGame,
    );
    document.addEventListener('keydown', (event) => this.onKey(event), { signal });
    signal.addEventListener('abort', () => this.pause());
  }

  /**
   * Where each key leads.
   * @returns {Record<string, (() => Ply | undefined) | undefined>}
   */
  get targets() {
    const { current, lines } = this.page;
    const siblings = current.parent?.children ?? [];
    const sibling = (/** @type {number} */ offset) =>
      siblings.length > 1 ? () => siblings[siblings.indexOf(current) + offset] : undefined;
    return {
      Home: () => lines.root,
      ArrowLeft: () => current.parent,
      ArrowRight: () => current.children[0],
      End: () => endOf(current),
      ArrowUp: sibling(-1),
      ArrowDown: sibling(1),
      g: () => latest(current, ({ isInGame }) => isInGame),
    };
  }

  /** @param {(() => Ply | undefined) | undefined} target */
  go(target) {
    this.pause();
    const ply = target?.();
    return ply && ply !== this.page.current && this.page.goTo(ply);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    const isTaken =
      target instanceof Element && target.closest('dialog, input:not([type=checkbox]), select');
    if (isTaken || altKey || ctrlKey || metaKey || defaultPrevented) return;
    const found = this.element.isConnected && this.targets[key === 'G' ? 'g' : key];
    if (!found) return;
    event.preventDefault();
    this.go(found);
  }

  show() {
    const { current, lines } = this.page;
    this.toGame.disabled = current.isInGame || lines.game.length === 1;
  }

  replay() {
    const { page } = this;
    if (endOf(page.current) === page.current) page.goTo(page.lines.root);
    fill(this.replayButton, t('Pause'));
    this.timer = setInterval(() => {
      const [next] = page.current.children;
      if (next) page.goTo(next);
      if (endOf(page.current) === page.current) this.pause();
    }, REPLAY_MS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    fill(this.replayButton, t('Replay'));
  }
}
