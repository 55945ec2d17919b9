// A form's fields for who plays each colour.

import { chip, fill, html, select } from './dom.js';
import { fromApi, t } from './language.js';
import { capital, colourName } from './words.js';

const [PERSON, FRIEND, FULL_STRENGTH, DEFAULT_LEVEL] = ['person', 'friend', 'best', '4'];

/** @typedef {{player: string, name: string}} Sitter The values of a seat's two fields. */

/** @param {Sitter} sitter */
const isPerson = ({ player }) => player === PERSON || player === FRIEND;

/**
 * Each kind of player: its value, its label, and a line on what it is like.
 * @param {Level[]} levels
 */
const playersFor = (levels) => [
  [PERSON, t('A person'), ''],
  [FRIEND, t('A friend, by a link'), t('Plays on their own device. You get a link to send.')],
  ...levels.map(({ name, description }) => [
    name,
    `Brett, ${/\d/.test(name) ? t('level {level}', { level: name }) : fromApi(name)}`,
    fromApi(description),
  ]),
  [FULL_STRENGTH, `Brett, ${t('full strength')}`, t('Plays as well as it can')],
];

/**
 * @param {string} colour
 * @param {Level[]} levels
 * @param {Sitter} sitter Follows the fields.
 */
function drawSeat(colour, levels, sitter) {
  const players = playersFor(levels);
  const values = { colour: capital(colourName(colour)) };
  const player = select(
    players.map(([value, label]) => [value, label]),
    sitter.player,
    { 'aria-label': t('{colour} is played by', values) },
  );
  const name = html('input', {
    value: sitter.name,
    placeholder: t('Name'),
    maxlength: 60,
    'aria-label': t("{colour}'s name", values),
  });
  const line = html('small');
  const update = () => {
    Object.assign(sitter, { player: player.value, name: name.value });
    name.hidden = !isPerson(sitter);
    fill(line, players[player.selectedIndex][2]);
  };
  update();
  return html(
    'div',
    { class: 'seat', oninput: update, onchange: update },
    chip(colour),
    player,
    name,
    line,
  );
}

/**
 * A series keeps its totals by name, so no two may be alike.
 * @param {Seat[]} seats
 */
function withNames(seats) {
  return seats.map((seat) => {
    const alike = seats.filter(({ ai }) => Boolean(ai) === Boolean(seat.ai));
    const number = alike.length > 1 && alike.indexOf(seat) + 1;
    const person = number ? t('Player {number}', { number }) : t('You');
    const fallback = seat.ai ? `Brett ${number || ''}`.trim() : person;
    return { ...seat, participant: seat.participant || fallback };
  });
}

export class SeatFields {
  /** @param {Level[]} levels */
  constructor(levels) {
    this.levels = levels;
    /** @type {string[]} */
    this.colours = [];
    /** @type {Map<string, Sitter>} Kept when a colour leaves, in case it comes back. */
    this.sitters = new Map();
    this.element = html('div', { class: 'stack' });
  }

  /** @param {string} colour */
  sitterOf(colour) {
    const sitter = this.sitters.get(colour) ?? {
      player: this.sitters.size ? DEFAULT_LEVEL : PERSON,
      name: '',
    };
    this.sitters.set(colour, sitter);
    return sitter;
  }

  /**
   * A person whose colour leaves the table changes places with an AI that stays.
   * @param {string[]} colours
   */
  lay(colours) {
    if (`${colours}` === `${this.colours}`) return;
    for (const colour of this.colours.filter((each) => !colours.includes(each))) {
      const leaver = this.sitterOf(colour);
      const free = colours.find((each) => !isPerson(this.sitterOf(each)));
      if (!free || !isPerson(leaver)) continue;
      this.sitters.set(colour, this.sitterOf(free));
      this.sitters.set(free, leaver);
    }
    this.colours = colours;
    fill(
      this.element,
      ...colours.map((colour) => drawSeat(colour, this.levels, this.sitterOf(colour))),
    );
  }

  read() {
    const seats = this.colours.map((colour) => {
      const sitter = this.sitterOf(colour);
      if (isPerson(sitter)) return { colour, participant: sitter.name.trim() };
      return { colour, ai: sitter.player === FULL_STRENGTH ? {} : { level: sitter.player } };
    });
    const invited = this.colours.filter((colour) => this.sitterOf(colour).player === FRIEND);
    return { seats: withNames(seats), invited };
  }
}
