// What a game's page asks before it acts.

import { call } from './api.js';
import { askWarily } from './dialogs.js';
import { t } from './language.js';
import { localColours } from './roles.js';
import { colourName, describeMove, nameOf, scoreText } from './words.js';

/**
 * @param {LegalMove} move
 * @param {string} code
 */
const has = ({ effects }, code) => Boolean(effects?.includes(code));

/**
 * @param {LegalMove[]} moves
 * @param {State} [state]
 * @returns {[string, LegalMove, string][]}
 */
const asAnswers = (moves, state) =>
  moves.map((move) => [
    describeMove(move, state),
    move,
    has(move, 'ends_lap') ? 'danger' : 'choice',
  ]);

/**
 * Asks which is meant where there are several, and before a move that gives up a lap.
 * @param {LegalMove[]} moves
 * @param {State} [state] Before them.
 */
export function settleMove(moves, state) {
  if (moves.some((move) => has(move, 'ends_lap'))) {
    const lap = state?.progress?.find(
      ({ kind, colour }) => kind === 'lap' && colour === state.player,
    );
    const warning = lap
      ? t('You lose the {count} of {goal} steps that you have run, and get no hats back.', {
          count: lap.count ?? 0,
          goal: lap.goal,
        })
      : t('You lose the steps that you have run, and get no hats back.');
    return askWarily(t('Give up your lap?'), asAnswers(moves, state), {
      warning,
      refusal: t('Keep the lap'),
    });
  }
  if (moves.length === 1) return moves[0];
  const mayAnnounce = moves.some((move) => has(move, 'announces_lap'));
  return askWarily(mayAnnounce ? t('Announce a lap?') : t('Which move?'), asAnswers(moves, state));
}

/** @param {Listing} listing */
export const askAmongAll = ({ moves = [], state }) =>
  askWarily(t('All moves'), asAnswers(moves, state));

/**
 * What it costs, as the rules would score it.
 * @param {Game} game
 * @param {string} colour
 * @param {AbortSignal} signal
 */
async function costOfResigning({ name, seriesName, roundNumber }, colour, signal) {
  const isRound = seriesName || roundNumber;
  const request = { gameName: name, moves: [`resign:${colour}`], changesOnly: true, brief: true };
  const { outcome } = (await call('RulesService/ApplyMoves', request, signal)).state;
  if (!outcome) return t('The others play on.');
  const score = scoreText(outcome).split('–').reverse().join('–');
  if (!score) return isRound ? t('The round is then lost.') : t('The game is then lost.');
  return isRound
    ? t(
        'The round is then lost {score}, whatever stands on the board, and counts so in the series.',
        { score },
      )
    : t('The game is then lost {score}.', { score });
}

/**
 * The colour that resigns, if one does. Whose turn it is does not tell who reached for the button.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function askWhoResigns(game, signal) {
  const people = localColours(game);
  const costs = await Promise.allSettled(
    people.map((colour) => costOfResigning(game, colour, signal)),
  );
  signal.throwIfAborted();
  // The rules refuse those who have left already.
  const colours = people.filter((_, i) => costs[i].status === 'fulfilled');
  if (!colours.length) throw new Error(t('everybody at this screen has left the game'));
  const texts = new Set(costs.flatMap((cost) => (cost.status === 'fulfilled' ? cost.value : [])));
  const [warning] = texts.size === 1 ? texts : [t('Whoever resigns is out of the game.')];
  /** @type {[string, string, string][]} */
  const answers = colours.map((colour) => [
    colours.length === 1
      ? t('Resign')
      : t('{name} ({colour}) resigns', {
          name: nameOf(game.seats, colour),
          colour: colourName(colour),
        }),
    colour,
    'danger',
  ]);
  const question =
    colours.length === 1
      ? t('Resign as {colour}?', { colour: colourName(colours[0]) })
      : t('Who resigns?');
  return askWarily(question, answers, { warning, refusal: t('Play on') });
}
