// The form that sets up a game or a series.

import { call, newRequestId } from './api.js';
import { chip, fill, html, select } from './dom.js';
import { ruleFields } from './rule_fields.js';
import { capital } from './words.js';

const [PERSON, FULL_STRENGTH, DEFAULT_LEVEL] = ['person', 'best', '4'];

/** @type {[string, TimeControl | undefined][]} */
const CLOCKS = [
  ['No clock', undefined],
  ['5 minutes, and 3 seconds a move', { initial: '300s', increment: '3s' }],
  ['15 minutes, and 10 seconds a move', { initial: '900s', increment: '10s' }],
  ['30 seconds for each move', { perMove: '30s' }],
  ['3 days for each move', { perMove: '259200s' }],
];

/**
 * @param {string} colour
 * @param {Level[]} levels
 * @param {boolean} isPerson
 */
function seatFields(colour, levels, isPerson) {
  /** @type {[string, string][]} */
  const named = levels.map(({ name }) => [
    name,
    /\d/.test(name) ? `Brett, level ${name}` : `Brett, ${name}`,
  ]);
  const player = select(
    [[PERSON, 'A person'], ...named, [FULL_STRENGTH, 'Brett, full strength']],
    isPerson ? PERSON : DEFAULT_LEVEL,
    { 'aria-label': `${capital(colour)} is played by` },
  );
  const name = html('input', {
    placeholder: 'Name',
    maxlength: 60,
    'aria-label': `${capital(colour)}'s name`,
  });
  const showName = () => {
    name.hidden = player.value !== PERSON;
  };
  player.addEventListener('change', showName);
  showName();
  return {
    element: html('div', { class: 'seat' }, chip(colour), player, name),
    /** @returns {Seat} */
    read() {
      if (player.value === PERSON) return { colour, participant: name.value.trim() };
      return { colour, ai: player.value === FULL_STRENGTH ? {} : { level: player.value } };
    },
  };
}

/**
 * A series keeps its totals by name, so no two may be alike.
 * @param {Seat[]} seats
 */
function withNames(seats) {
  return seats.map((seat) => {
    const alike = seats.filter(({ ai }) => Boolean(ai) === Boolean(seat.ai));
    const number = alike.length > 1 && alike.indexOf(seat) + 1;
    const person = number ? `Player ${number}` : 'You';
    const fallback = seat.ai ? `Brett ${number || ''}`.trim() : person;
    return { ...seat, participant: seat.participant || fallback };
  });
}

/**
 * @param {{rules: Rules, roundCount: number, seats: Seat[], physicalDie: boolean, timeControl?: TimeControl}} wish
 * @param {AbortSignal} signal
 */
async function startGame({ rules, roundCount, ...table }, signal) {
  const requestId = newRequestId();
  if (roundCount === 1) {
    return call(
      'GameService/CreateGame',
      { game: { position: { rules }, ...table }, requestId },
      signal,
    );
  }
  const { name } = await call(
    'GameService/CreateSeries',
    { series: { rules, roundCount, ...table }, requestId },
    signal,
  );
  return call('GameService/StartRound', { name, requestId }, signal);
}

/**
 * @param {GameType} type
 * @param {AbortSignal} signal
 */
export function setupForm(type, signal) {
  const rules = ruleFields(type);
  /** @type {Map<string, ReturnType<seatFields>>} Kept when a colour leaves, in case it comes back. */
  const known = new Map();
  /** @type {ReturnType<seatFields>[]} */
  let seats = [];
  const seatList = html('div', { class: 'stack' });
  const rounds = html('input', { type: 'number', min: 1, max: 1000, value: 1, required: true });
  const clock = select(
    CLOCKS.map(([label], i) => [`${i}`, label]),
    '0',
  );
  const realDie = html('input', { type: 'checkbox' });
  const realDieLabel = html(
    'label',
    { class: 'option', hidden: !type.traits.dieFaceCount },
    html('span', { class: 'who' }, 'Our own die', html('small', {}, 'People type what they roll')),
    realDie,
  );
  const problem = html('p', { class: 'mistake', role: 'alert' });
  const start = html('button', { class: 'primary' }, 'Start the game');
  const showProblem = (/** @type {Error} */ { message }) => fill(problem, capital(message));

  let layingCount = 0;

  async function laySeats() {
    const laying = ++layingCount;
    const position = { rules: await rules.read() };
    const { colours } = await call('RulesService/GetBoard', { position }, signal);
    // The answer to a later choice may have come first.
    if (laying !== layingCount) return;
    seats = colours.map(
      (colour, i) => known.get(colour) ?? seatFields(colour, type.levels, i === 0),
    );
    colours.forEach((colour, i) => known.set(colour, seats[i]));
    fill(seatList, ...seats.map(({ element }) => element));
    fill(problem);
  }

  async function submit() {
    await laySeats();
    const game = await startGame(
      {
        rules: await rules.read(),
        roundCount: rounds.valueAsNumber,
        seats: withNames(seats.map((seat) => seat.read())),
        physicalDie: realDie.checked,
        timeControl: CLOCKS[Number(clock.value)][1],
      },
      signal,
    );
    location.hash = game.name;
  }

  rules.element.addEventListener('change', () => laySeats().catch(showProblem));
  laySeats().catch(showProblem);
  return html(
    'form',
    {
      class: 'stack',
      onsubmit(event) {
        event.preventDefault();
        start.disabled = true;
        submit()
          .catch(showProblem)
          .finally(() => {
            start.disabled = false;
          });
      },
    },
    seatList,
    rules.element,
    html(
      'details',
      {},
      html('summary', {}, 'Rules'),
      html('p', {}, type.traits.rulesSummary?.join(' ')),
    ),
    html(
      'label',
      { class: 'option' },
      html(
        'span',
        { class: 'who' },
        'Rounds',
        html('small', {}, 'In a series the colours go round'),
      ),
      rounds,
    ),
    html('label', { class: 'option' }, html('span', { class: 'who' }, 'Clock'), clock),
    realDieLabel,
    problem,
    start,
  );
}
