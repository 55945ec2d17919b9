// Lists a report's games, and steps through them. All text goes in as text. Nothing is drawn here:
// the page has a template of each board, with every part that its games need.

/**
 * By field: piles split by commas, each a letter for each piece from the top, "a" for the first
 * colour. An empty text is an empty field.
 * @typedef {Record<string, string>} Piles
 * @typedef {[seat: number, isRoll: number, changes: Piles, mark?: string]} Step
 * @typedef {[engine: number, share: number, score: number, forfeit?: string]} Seat
 * @typedef {{folder: number, number: number, board: number, reason: string, opening: number,
 *   moves: string, seats: Seat[], steps?: Step[], problem?: string}} Game
 * @typedef {{colours: string[], paints: string[], problem?: string, start: Piles}} Board
 */

const ROWS = 20;

/** @param {string} id */
const data = (id) => JSON.parse(document.getElementById(id)?.textContent ?? '');
/** @type {Game[]} */
const games = data('game-data');
/** @type {{engines: string[], folders: string[], boards: Board[]}} */
const { engines, folders, boards } = data('name-data');
games.sort((one, other) => one.folder - other.folder || one.number - other.number);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
function html(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Othello's steps. The referee has judged the moves, and every pass is among them.
 * @param {Piles} start
 * @param {string[]} moves
 * @returns {Step[]}
 */
function turnDiscs(start, moves) {
  const discs = { ...start };
  return moves.map((move, ply) => {
    const [own, other] = ply % 2 === 0 ? 'ab' : 'ba';
    /** @type {Piles} */
    const changes = {};
    for (let way = 0; way < 9 && move.length === 2; way++) {
      /** @param {number} distance */
      const square = (distance) =>
        String.fromCharCode(
          move.charCodeAt(0) + distance * ((way % 3) - 1),
          move.charCodeAt(1) + distance * (Math.floor(way / 3) - 1),
        );
      let end = 1;
      while (discs[square(end)] === other) end++;
      if (discs[square(end)] !== own) continue;
      while (end > 0) changes[square(--end)] = own;
    }
    Object.assign(discs, changes);
    return [ply % 2, 0, changes, move.length === 2 ? move : undefined];
  });
}

/**
 * Puts a board's picture into the frame, and gives what shows the position after some steps there.
 * @param {Element} frame
 * @param {number} index
 * @returns {(steps: Step[]) => void}
 */
function openPicture(frame, index) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(`board-${index}`));
  const [picture, stock] = template.content.children;
  const parts = new Map([...stock.children].map((part) => [part.getAttribute('data-part'), part]));
  /** @param {string} key */
  const copyOf = (key) => parts.get(key)?.cloneNode(true).childNodes ?? [];
  frame.append(picture.cloneNode(true));
  return (steps) => {
    const piles = { ...boards[index].start };
    for (const [, , changes] of steps) Object.assign(piles, changes);
    for (const field of frame.querySelectorAll('.piles')) {
      field.replaceChildren(...copyOf(`piles ${piles[field.getAttribute('data-field') ?? '']}`));
    }
    const mark = steps.findLast((step) => step[3])?.[3];
    frame.querySelector('.last-move')?.replaceChildren(...copyOf(`mark ${mark}`));
  };
}

/** @param {Game} game */
const hashOf = (game) => `#game-${game.folder + 1}-${game.number}`;
/** @param {Game} game */
const labelOf = (game) => `${folders.length > 1 ? `${folders[game.folder]} ` : ''}${game.number}`;

const viewer = html('section', { id: 'viewer' });
const slider = html('input', { type: 'range', min: '0', ariaLabel: 'Actions played' });
let redraw = () => {};
/** @type {Game | undefined} */
let chosen;

/** @param {number} count */
function stepBy(count) {
  slider.valueAsNumber += count;
  redraw();
}

/** @param {Game} game */
function showGame(game) {
  chosen = game;
  const board = boards[game.board];
  const moves = game.moves.split(' ');
  const seats = game.seats.map(([engine, share, score, forfeit], seat) => {
    const swatch = html('span', { className: 'swatch' });
    swatch.style.background = board.paints[seat];
    const result = `: ${score}${share > 0.99 ? ', wins' : share > 0 ? ', shares the win' : ''}`;
    const cause = forfeit ? `, forfeits (${forfeit})` : '';
    return html('li', {}, swatch, html('bdi', {}, engines[engine]), result, cause);
  });
  viewer.replaceChildren(html('h3', {}, `Game ${labelOf(game)}`), html('ul', {}, ...seats));
  const problem = board.problem ?? game.problem;
  if (problem !== undefined) {
    redraw = () => {};
    viewer.append(html('p', {}, `There is no board: ${problem}`), html('p', {}, game.moves));
    return;
  }

  const steps = game.steps ?? turnDiscs(board.start, moves);
  const frame = html('div');
  const showSteps = openPicture(frame, game.board);
  const caption = html('p', { id: 'caption', ariaLive: 'polite' });
  redraw = () => {
    const count = slider.valueAsNumber;
    showSteps(steps.slice(0, count));
    if (count === 0) return void (caption.textContent = 'The start');
    const [seat, isRoll] = steps[count - 1];
    const move = moves[count - 1];
    const action = move.includes(':')
      ? `${move.split(':')[1]} leaves`
      : `${board.colours[seat]} ${isRoll ? 'rolls ' : ''}${move}`;
    const opening = count <= game.opening ? ' (opening)' : '';
    const end = count === steps.length ? `; the end: ${game.reason.replaceAll('_', ' ')}` : '';
    caption.textContent = `${count} of ${steps.length}: ${action}${opening}${end}`;
  };
  const buttons = Object.entries({
    Start: -steps.length,
    Back: -1,
    Next: 1,
    End: steps.length,
  }).map(([label, count]) => html('button', { onclick: () => stepBy(count) }, label));
  slider.max = String(steps.length);
  slider.valueAsNumber = game.opening;
  viewer.append(frame, html('div', { className: 'controls' }, ...buttons, slider), caption);
  redraw();
}

const table = html('table', { id: 'game-list' });
const place = html('span', { className: 'note' });
const filters = ['Any engine', 'Any opponent'].map((label) =>
  html(
    'select',
    { ariaLabel: label, onchange: () => showPage(0) },
    ...[label, ...engines].map((name) => html('option', {}, name)),
  ),
);
const onlyForfeits = html('input', { type: 'checkbox', onchange: () => showPage(0) });
let page = 0;

/** @param {number} wanted */
function showPage(wanted) {
  const needed = filters.map((filter) => filter.selectedIndex - 1).filter((engine) => engine >= 0);
  const found = games.filter(
    ({ seats }) =>
      needed.every((engine) => seats.some((seat) => seat[0] === engine)) &&
      (!onlyForfeits.checked || seats.some((seat) => seat[3])),
  );
  page = Math.max(0, Math.min(wanted, Math.ceil(found.length / ROWS) - 1));
  const shown = found.slice(page * ROWS, (page + 1) * ROWS);
  place.textContent = shown.length
    ? `${page * ROWS + 1} to ${page * ROWS + shown.length} of ${found.length}`
    : 'No games';
  table.replaceChildren(
    ...shown.map((game) =>
      html(
        'tr',
        { className: game === chosen ? 'chosen' : '' },
        html('td', {}, html('a', { href: hashOf(game) }, labelOf(game))),
        html('td', {}, game.seats.map((seat) => seat[2]).join('–')),
        ...game.seats.map(([engine, share]) =>
          html('td', {}, share > 0 ? html('b', {}, engines[engine]) : engines[engine]),
        ),
      ),
    ),
  );
}

function followHash() {
  const game = games.find((each) => hashOf(each) === location.hash);
  if (game) {
    showGame(game);
  } else if (location.hash.startsWith('#game-')) {
    viewer.replaceChildren(html('p', {}, 'This page does not hold that game.'));
  } else if (games.length > 0) {
    showGame(games[0]);
  }
  showPage(page);
  if (location.hash.startsWith('#game-')) viewer.scrollIntoView({ block: 'nearest' });
}

const jump = html('input', {
  type: 'number',
  min: '1',
  placeholder: 'Game',
  ariaLabel: 'Go to game',
  onchange: () => (location.hash = `#game-${(chosen?.folder ?? 0) + 1}-${jump.value}`),
});
const forfeitsLabel = html('label', {}, onlyForfeits, ' Forfeits');
const pager = Object.entries({ Earlier: -1, Later: 1 }).map(([label, count]) =>
  html('button', { onclick: () => showPage(page + count) }, label),
);
const list = html(
  'section',
  {},
  html('div', { className: 'controls' }, ...filters, forfeitsLabel),
  html('div', { className: 'wide' }, table),
  html('div', { className: 'controls' }, ...pager, jump, place),
);
document.getElementById('games')?.replaceChildren(list, viewer);
slider.oninput = () => redraw();
addEventListener('hashchange', followHash);
addEventListener('keydown', (event) => {
  const isInField = event.target instanceof Element && event.target.matches('select, input');
  const count = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (count && !isInField && !event.altKey) stepBy(count);
});
followHash();
