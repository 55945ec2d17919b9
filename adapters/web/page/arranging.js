// The page on which a position is set up by hand. The API says whether it can be played.

import { addressOf, remember, visit } from './addresses.js';
import { ApiError, call, post, within } from './api.js';
import { boardView } from './boards.js';
import { button, chip, fill, html, select } from './dom.js';
import { t } from './language.js';
import { capital, colourName } from './words.js';

/**
 * @param {string} name
 * @param {string} legend
 * @param {[string, ...import('./dom.js').Child[]][]} choices Values and their labels.
 */
function radios(name, legend, choices) {
  const labels = choices.map(([value, ...label], i) =>
    html('label', {}, html('input', { type: 'radio', name, value, checked: i === 0 }), ...label),
  );
  return html('fieldset', { class: 'tools' }, html('legend', {}, legend), ...labels);
}

/** @param {HTMLElement} group */
const chosenIn = (group) => /** @type {HTMLInputElement} */ (group.querySelector(':checked')).value;

class Arranger {
  /**
   * @param {Rules | undefined} rules
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(rules, board, signal) {
    this.rules = rules;
    this.signal = signal;
    this.checking = within(signal);
    this.hasStacks = board.traits.boardStyle === 'BOARD_STYLE_TRACK';
    /** @type {Pile[]} */
    this.piles = [];
    /** @type {Scene} */
    this.scene = { state: {}, moves: [], onField: (field) => this.touch(field) };
    this.view = boardView(board, () => {});

    /** @type {[string, Node, string][]} */
    const colours = board.colours.map((each) => [each, chip(each), capital(colourName(each))]);
    this.tool = radios('tool', t('Place'), [...colours, ['', t('Take away')]]);
    this.isOnTop = html('input', { type: 'checkbox' });
    const change = () => this.arrange(this.piles);
    this.mover = select(
      colours.map(([colour, , name]) => [colour, name]),
      '',
      { name: 'mover', onchange: change },
    );
    const faces = Array.from({ length: board.traits.dieFaceCount ?? 0 }, (_, i) => `${i + 1}`);
    this.die = select(
      ['0', ...faces].map((face) => [face, face === '0' ? t('Not yet rolled') : face]),
      '0',
      { name: 'die', onchange: change },
    );
    /** @type {HTMLInputElement} */
    this.text = html('input', {
      name: 'text',
      spellcheck: 'false',
      oninput: () => this.read(this.text.value),
    });
    this.problem = html('p', { class: 'mistake', role: 'status' });
    /** @type {Promise<string | undefined>} The text of the position, once it has proved sound. */
    this.checked = Promise.resolve(undefined);
    const option = (/** @type {string} */ label, /** @type {HTMLElement} */ input) =>
      html('label', { class: 'option' }, html('span', { class: 'who' }, label), input);
    this.element = html(
      'div',
      { class: 'table study' },
      html('div', { class: 'stage' }, this.view.element),
      html(
        'section',
        { class: 'card arranger' },
        html('h1', {}, t('Set up a position')),
        this.tool,
        this.hasStacks &&
          html('label', { class: 'switch' }, this.isOnTop, t('On top of the pile, as a tower')),
        option(t('To move'), this.mover),
        faces.length > 0 && option(t('The die'), this.die),
        html(
          'div',
          { class: 'row even' },
          button(t('Analyse'), () => this.analyse(), { class: 'primary' }),
          button(t('Clear'), () => this.arrange([])),
          button(t('Usual start'), () => this.read('', true)),
        ),
        this.problem,
        html('label', { class: 'field-label' }, t('As text'), this.text),
      ),
    );
  }

  /** @param {string} field */
  touch(field) {
    const colour = chosenIn(this.tool);
    const last = this.piles.findLast((pile) => pile.field === field);
    const others = this.piles.filter((pile) => pile !== last);
    const placed = (/** @type {string[]} */ colours) =>
      colours.length ? [...others, { field, colours }] : others;
    if (!colour) return this.arrange(placed(last?.colours.slice(1) ?? []));
    if (!this.hasStacks) return this.arrange(placed(last?.colours[0] === colour ? [] : [colour]));
    if (this.isOnTop.checked) return this.arrange(placed([colour, ...(last?.colours ?? [])]));
    return this.arrange([...this.piles, { field, colours: [colour] }]);
  }

  /** @param {Pile[]} piles */
  draw(piles) {
    this.piles = piles;
    this.view.show({ ...this.scene, state: { piles } });
  }

  /** @param {Pile[]} piles */
  arrange(piles) {
    this.draw(piles);
    const state = { piles, player: this.mover.value, die: Number(this.die.value) };
    return this.check(async (signal) => {
      const body = JSON.stringify({ rules: this.rules, state });
      const { text } = await (await post('records/position', body, signal)).json();
      this.text.value = text;
      return this.stateOf(text, signal);
    });
  }

  /** @param {string} text */
  read(text, mayRewrite = false) {
    return this.check(async (signal) => {
      const state = await this.stateOf(text, signal);
      this.draw(state.piles ?? []);
      if (state.player) this.mover.value = state.player;
      this.die.value = `${state.die ?? 0}`;
      if (mayRewrite) this.text.value = state.text ?? '';
      return state;
    });
  }

  /**
   * @param {string} start
   * @param {AbortSignal} signal
   */
  async stateOf(start, signal) {
    const position = { rules: this.rules, start };
    return (await call('RulesService/ListLegalMoves', { position }, signal)).state;
  }

  /** @param {(signal: AbortSignal) => Promise<State>} work */
  check(work) {
    this.checking.abort();
    this.checking = within(this.signal);
    const { signal } = this.checking;
    this.checked = work(signal).then(
      ({ text: start, outcome }) => {
        fill(this.problem, outcome && t('The game is over in this position'));
        remember(addressOf('setup', { position: { rules: this.rules, start } }));
        return outcome ? undefined : start;
      },
      (error) => {
        signal.throwIfAborted();
        if (!(error instanceof ApiError)) throw error;
        fill(this.problem, capital(error.message));
        return undefined;
      },
    );
    return this.checked;
  }

  async analyse() {
    const start = await this.checked;
    if (start) visit(addressOf('review', { position: { rules: this.rules, start } }));
    else this.problem.scrollIntoView({ block: 'nearest' });
  }
}

/**
 * @param {GamePosition} position
 * @param {AbortSignal} signal
 */
export async function arrangingPage({ rules, start = '' }, signal) {
  const board = await call('RulesService/GetBoard', { position: { rules } }, signal);
  const arranger = new Arranger(rules, board, signal);
  arranger.draw([]);
  await arranger.read(start, true);
  return arranger.element;
}
