// Plays the seat that the address names, as in #seats/KEY. The page has no token and knows no rule.

import { BrettError, connect } from 'brett';
import { draw } from './board.js';

const find = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const gateway = document.querySelector('meta[name=gateway]')?.getAttribute('content') ?? '';
const brett = connect(gateway);
const name = location.hash.slice(1);

/** @param {string} status @param {HTMLElement[]} choices */
function show(status, ...choices) {
  find('status').textContent = status;
  find('choices').replaceChildren(...choices);
}

/** @param {unknown} error */
function complain(error) {
  // Something else happened first, such as a double click. The watch brings the news.
  if (error instanceof BrettError && error.reason === 'STALE_ETAG') return;
  find('status').textContent = error instanceof Error ? error.message : String(error);
}

/** @param {string} textContent @param {() => Promise<unknown>} act */
function button(textContent, act) {
  const onclick = () => act().catch(complain);
  return Object.assign(document.createElement('button'), { textContent, onclick });
}

async function invite() {
  const response = await fetch('games', { method: 'POST' });
  if (!response.ok) throw new Error('The club cannot start a game just now.');
  /** @type {{colour: string, seatName: string}[]} */
  const seats = await response.json();
  const links = seats.map(({ colour, seatName }) => {
    const link = { textContent: `Play ${colour}`, href: `#${seatName}`, target: '_blank' };
    return Object.assign(document.createElement('a'), link);
  });
  show('Open one link, and send the other to a friend. The AI plays blue.', ...links);
}

async function play() {
  const board = await brett.getBoard({ gameName: name });
  for await (const { state, ownColour, etag } of brett.watchGame({ name })) {
    if (!state) continue;
    const isMine = state.player === ownColour;
    const moves = isMine ? (await brett.listLegalMoves({ gameName: name })).moves : [];
    draw(find('board'), board, state, moves);
    if (state.outcome) {
      const winners = state.outcome.results.filter(({ share }) => share > 0);
      show(`The game is won by ${winners.map(({ colour }) => colour).join(' and ')}.`);
    } else if (!isMine) {
      show(`You are ${ownColour}. It is ${state.player}'s turn.`);
    } else if (state.chanceOutcomes.length > 0) {
      const roll = button('Roll', () => brett.rollDie({ name, etag }));
      show(`You are ${ownColour}. It is your turn.`, roll);
    } else {
      const choices = moves.map(({ move }) =>
        button(move, () => brett.applyMove({ name, move, etag })),
      );
      show(`You are ${ownColour}, and rolled ${state.die}.`, ...choices);
    }
  }
}

addEventListener('hashchange', () => location.reload());
if (name) play().catch(complain);
else show('Play Hatt over Hatt against a friend and the AI.', button('New game', invite));
