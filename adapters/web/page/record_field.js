// A field for a record, which keeps a bad text and points at the fault.

import { fill, html } from './dom.js';
import { t } from './language.js';
import { capital } from './words.js';

/** What is wrong with a record, and what is known of where. */
export class Fault extends Error {
  /**
   * @param {string} message
   * @param {number} line At which the game begins, from 1.
   * @param {string[]} movesBefore Those before the one at fault.
   */
  constructor(message, line = 0, movesBefore = []) {
    super(message);
    this.line = line;
    this.movesBefore = movesBefore;
  }
}

/**
 * The part of the text that a message quotes, or else the line that is at fault.
 * @param {string} text
 * @param {Fault} fault
 */
function placeOf(text, { message, line, movesBefore }) {
  const lineNumber = Number(/\bline (\d+)/.exec(message)?.[1] ?? Math.max(line, 1));
  const lines = text.split('\n');
  const lineStart = lines.slice(0, lineNumber - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const lower = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const quoted = /"(.+?)(?:\.\.\.)?"/.exec(message)?.[1].toLowerCase();
  // The same move may have been right earlier in the game.
  let from = lineStart;
  for (const move of movesBefore) {
    const at = lower.indexOf(move.toLowerCase(), from);
    if (at >= 0) from = at + move.length;
  }
  const start = quoted ? lower.indexOf(quoted, from) : -1;
  if (quoted && start >= 0) return [start, start + quoted.length];
  return [lineStart, lineStart + (lines[lineNumber - 1]?.length ?? 0)];
}

let fieldCount = 0;

export class RecordField {
  constructor(text = '') {
    const id = `record-fault-${++fieldCount}`;
    this.input = html('textarea', {
      rows: 3,
      required: true,
      placeholder: 'f5d6c3d3c4f4f6…',
      'aria-label': t('A game record'),
      'aria-describedby': id,
      spellcheck: 'false',
      oninput: () => this.clearFault(),
    });
    this.input.value = text;
    this.fault = html('div', { class: 'fault', id, role: 'alert' });
    this.element = html('div', { class: 'record-field' }, this.input, this.fault);
  }

  clearFault() {
    fill(this.fault);
    this.input.removeAttribute('aria-invalid');
  }

  /** @param {Fault} fault */
  pointAt(fault) {
    const text = this.input.value;
    const [start, end] = placeOf(text, fault);
    // A selection may be out of sight, and a phone may not show it at all.
    const excerpt = html(
      'code',
      {},
      text.slice(Math.max(0, start - 16), start).replace(/^.*\n/s, ''),
      html('mark', {}, text.slice(start, Math.min(end, start + 80))),
      text.slice(end, end + 16).replace(/\n.*/s, ''),
    );
    fill(this.fault, html('p', { class: 'mistake' }, capital(fault.message)), excerpt);
    this.input.setAttribute('aria-invalid', 'true');
    this.input.focus();
    this.input.setSelectionRange(start, end);
  }
}
