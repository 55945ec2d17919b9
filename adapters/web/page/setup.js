// The form that sets up a game or a series.

import { call } from './api.js';
import { fill, html, select } from './dom.js';
import { fromApi, t } from './language.js';
import { startGame } from './new_game.js';
import { hasRandomOpenings } from './opening.js';
import { ruleFields } from './rule_fields.js';
import { SeatFields } from './seat_fields.js';
import { capital } from './words.js';

/** @type {[string, TimeControl | undefined][]} */
const CLOCKS = [
  [t('No clock'), undefined],
  [t('5 minutes, and 3 seconds a move'), { initial: '300s', increment: '3s' }],
  [t('15 minutes, and 10 seconds a move'), { initial: '900s', increment: '10s' }],
  [t('30 seconds for each move'), { perMove: '30s' }],
  [t('3 days for each move'), { perMove: '259200s' }],
];

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} input
 */
const option = (title, text, input) =>
  html(
    'label',
    { class: 'option' },
    html('span', { class: 'who' }, title, html('small', {}, text)),
    input,
  );

/**
 * @param {GameType} type
 * @param {AbortSignal} signal
 */
export function setupForm(type, signal) {
  const rules = ruleFields(type);
  const seats = new SeatFields(type.levels);
  const opening = html('input', { type: 'checkbox', name: 'opening' });
  const rounds = html('input', {
    type: 'number',
    min: 1,
    max: 1000,
    value: 1,
    required: true,
    oninput() {
      opening.disabled = rounds.valueAsNumber > 1;
      opening.checked &&= !opening.disabled;
    },
  });
  const clock = select(
    CLOCKS.map(([label], i) => [`${i}`, label]),
    '0',
  );
  const realDie = html('input', { type: 'checkbox' });
  const problem = html('p', { class: 'mistake', role: 'alert' });
  const start = html('button', { class: 'primary' }, t('Start the game'));
  const showProblem = (/** @type {Error} */ { message }) => fill(problem, capital(message));

  let layingCount = 0;

  async function laySeats() {
    const laying = ++layingCount;
    const position = { rules: await rules.read() };
    const board = call('RulesService/GetBoard', { position }, signal);
    await Promise.allSettled([board]);
    // The answer to a later choice may have come first.
    if (laying !== layingCount) return;
    seats.lay((await board).colours);
    fill(problem);
  }

  async function submit() {
    await laySeats();
    const roundCount = rounds.valueAsNumber;
    await startGame(
      {
        position: { rules: await rules.read(roundCount > 1) },
        roundCount,
        ...seats.read(),
        hasRandomOpening: opening.checked,
        physicalDie: realDie.checked,
        timeControl: CLOCKS[Number(clock.value)][1],
      },
      signal,
    );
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
    seats.element,
    rules.element,
    html(
      'details',
      {},
      html('summary', {}, t('Rules')),
      html('p', {}, type.traits.rulesSummary?.map(fromApi).join(' ')),
    ),
    option(t('Rounds'), t('In a series the colours go round'), rounds),
    option(t('Clock'), '', clock),
    hasRandomOpenings(type) &&
      option(
        t('Random opening'),
        t('Eight random moves that leave the game even, as in XOT. Not in a series'),
        opening,
      ),
    Boolean(type.traits.dieFaceCount) &&
      option(t('Our own die'), t('People type what they roll'), realDie),
    problem,
    start,
  );
}
