// Who plays which seat of a stored game.

/**
 * @param {Game} game
 * @param {string | undefined} player
 */
export const isAi = ({ seats }, player) => seats.some(({ ai, colour }) => ai && colour === player);

/**
 * Whether the game was reached by its own name, and not by a link to a seat or to watch.
 * @param {Game} game
 */
export const isOwner = ({ name }) => name.startsWith('games/');

/**
 * The colours played at this screen: a guest's own, or those of the people who have no link.
 * @param {Game} game
 */
export function localColours(game) {
  if (!isOwner(game)) return game.ownColour ? [game.ownColour] : [];
  return game.seats.filter(({ ai, seatName }) => !ai && !seatName).map(({ colour }) => colour);
}
