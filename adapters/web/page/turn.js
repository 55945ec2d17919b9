// What the user is to do now, with the buttons for it.

import { button, html } from './dom.js';
import { t } from './language.js';
import { isAi, isOwner } from './roles.js';
import { explainScore } from './story.js';
import { describeOutcome, isPass, nameOf } from './words.js';

/** @typedef {import('./live_game.js').Moment} Moment */

/** @param {(string | false | undefined)[]} sentences */
const say = (...sentences) => html('p', {}, sentences.filter(Boolean).join(' '));

/**
 * @param {Moment} moment
 * @param {Board} board
 */
export function headline({ game: { seats }, listing: { state } }, { sides }) {
  if (state.outcome) return describeOutcome(state.outcome, seats, sides);
  const name = nameOf(seats, state.player ?? '');
  return state.chanceOutcomes ? t('{name} to roll', { name }) : t('{name} to move', { name });
}

/**
 * @param {Moment} moment
 * @param {{roll: (face?: string) => unknown, choose: (moves: LegalMove[]) => unknown, listMoves: () => unknown}} actions
 */
export function usersTurn({ game, listing: { state, moves = [] }, steps }, actions) {
  const { chanceOutcomes, player } = state;
  if (chanceOutcomes && game.physicalDie) {
    return [
      say(t('What did the die show?')),
      html(
        'div',
        { class: 'row even faces' },
        ...chanceOutcomes.map((face) => button(face, () => actions.roll(face))),
      ),
    ];
  }
  if (chanceOutcomes) {
    return [
      button(t('Roll'), () => actions.roll(), {
        class: 'primary',
        title: t('Key: {key}', { key: 'R' }),
      }),
      say(t('The die says how far you move.')),
    ];
  }
  if (moves.some(isPass)) {
    return [
      button(t('Pass'), () => actions.choose(moves.filter(isPass)), {
        class: 'primary',
        title: t('Key: {key}', { key: 'P' }),
      }),
      say(moves.length === 1 ? t('There is no move.') : t('Move, or pass.')),
    ];
  }
  if (!moves.length) return [];
  if (!moves[0].fromField) {
    const step = steps.at(-1);
    const hasOtherPassed = step && isPass(step) && step.player !== player;
    return [
      say(
        hasOtherPassed && t('{name} passed.', { name: nameOf(game.seats, step.player) }),
        t('Choose a marked square.'),
      ),
    ];
  }
  const isChosen = moves.every(({ fromField }) => fromField === moves[0].fromField);
  return [
    say(
      isChosen ? t('Choose a ring for the pile to go to.') : t('Choose a pile, and then a ring.'),
      moves.some(({ effects }) => effects?.includes('announces_lap')) &&
        t('You may announce a lap (↻).'),
    ),
    button(t('All moves'), actions.listMoves, { class: 'small' }),
  ];
}

/**
 * @param {Moment} moment
 * @param {boolean} mayAct
 */
export function othersTurn(
  {
    game,
    listing: {
      state: { player = '' },
    },
    isCurrent,
  },
  mayAct,
) {
  if (!mayAct) return [say(t('You are watching.'))];
  const name = nameOf(game.seats, player);
  return [
    say(
      game.ownColour && t('You play as {name}.', { name: nameOf(game.seats, game.ownColour) }),
      isCurrent && !isAi(game, player) && t('Waiting for {name}.', { name }),
    ),
  ];
}

/**
 * @param {Moment} moment
 * @param {Board} board
 * @param {{verdict?: string, nextRound?: () => unknown, playAgain?: () => unknown}} afterwards
 */
export function gameOver({ game }, board, { verdict, nextRound, playAgain }) {
  const {
    roundNumber = 0,
    roundCount = 0,
    state: { outcome },
  } = game;
  return [
    nextRound && button(t('Next round'), nextRound, { class: 'primary' }),
    playAgain && button(t('Play again'), playAgain, { class: 'primary' }),
    say(
      verdict && `${verdict}.`,
      outcome && explainScore(outcome, board),
      !isOwner(game) && roundNumber < roundCount && t('The next round will appear here.'),
    ),
  ];
}
