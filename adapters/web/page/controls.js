// The buttons of a game. They are made once and keep their places, so that no click is lost.

import { lastChooser } from './changes.js';
import { button, html } from './dom.js';
import { t } from './language.js';
import { isOwner, localColours } from './roles.js';

export class Controls {
  /**
   * @param {Game} game
   * @param {boolean} mayAct
   * @param {Record<'undo' | 'resign' | 'share' | 'help', () => unknown>} actions
   */
  constructor(game, mayAct, { undo, resign, share, help }) {
    const mayManage = mayAct && isOwner(game);
    this.undo = button(t('Undo'), undo, { disabled: true });
    this.resign = button(t('Resign'), resign);
    const review = `#${mayAct ? '' : 'watch/'}review/${game.name}`;
    this.element = html(
      'div',
      { class: 'controls' },
      mayManage && this.undo,
      mayAct && this.resign,
      mayManage && button(t('Share'), share),
      // A seat's link gives no right to a search.
      !game.ownColour && html('a', { class: 'button', href: review }, t('Review')),
      button(t('Help'), help),
    );
  }

  /** @param {import('./live_game.js').Moment} moment */
  show({ game, steps }) {
    this.undo.disabled = !lastChooser(game, steps);
    this.resign.disabled = !game.state.player || !localColours(game).length;
  }
}
