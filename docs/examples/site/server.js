// The site's only server code. It holds the token, creates games and hands out their seats.
// The moves never come here: the browsers send them straight to Brett.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'brett';

const { BRETT_GATEWAY, BRETT_TOKEN, PORT = '8000' } = process.env;
const brett = connect(BRETT_GATEWAY, { token: BRETT_TOKEN });

async function newGame() {
  const rules = { gameType: 'hatt', options: { players: '3', hats: '2', quiet: '30' } };
  const seats = [{ colour: 'red' }, { colour: 'green' }, { colour: 'blue', ai: { level: '3' } }];
  const { name } = await brett.createGame({ game: { position: { rules }, seats } });
  await brett.shareGame({ name, colour: 'red' });
  const game = await brett.shareGame({ name, colour: 'green' });
  return game.seats.filter(({ ai }) => !ai).map(({ colour, seatName }) => ({ colour, seatName }));
}

// Any host of static files could serve these instead.
const FILES = new Map([
  ['/', ['text/html', './index.html']],
  ['/style.css', ['text/css', './style.css']],
  ['/table.js', ['text/javascript', './table.js']],
  ['/board.js', ['text/javascript', './board.js']],
  ['/brett.js', ['text/javascript', 'brett/brett.min.js']],
]);

createServer(async ({ method, url = '' }, response) => {
  try {
    if (method === 'POST' && url === '/games') return response.end(JSON.stringify(await newGame()));
    const [type, file] = FILES.get(url) ?? [];
    if (!file) return response.writeHead(404).end();
    const body = await readFile(new URL(import.meta.resolve(file)));
    response.writeHead(200, { 'Content-Type': type }).end(body);
  } catch (error) {
    console.error(error);
    response.writeHead(503).end();
  }
}).listen(Number(PORT), '127.0.0.1', () => console.log(`open http://127.0.0.1:${PORT}`));
