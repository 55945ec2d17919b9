// A game and its variations, as a tree of plies. It knows no rules.

/** @returns {Ply} */
export const newRoot = () => ({ children: [], depth: 0, number: 0, isInGame: true });

/**
 * A ply that its parent does not know of.
 * @param {Ply} parent
 * @param {Step} step
 * @returns {Ply}
 */
export const looseChild = (parent, step) => ({
  parent,
  step,
  children: [],
  depth: parent.depth + 1,
  number: parent.number + (step.forced ? 0 : 1),
  isInGame: false,
});

/**
 * Adds it unless it is there.
 * @param {Ply} parent
 * @param {Step} step
 */
export function childOf(parent, step) {
  const known = parent.children.find((child) => child.step?.move === step.move);
  if (known) return known;
  const child = looseChild(parent, step);
  parent.children.push(child);
  return child;
}

/**
 * The ply itself or the nearest before it that passes the test, or else the start.
 * @param {Ply} ply
 * @param {(ply: Ply) => unknown} test
 */
export function latest(ply, test) {
  let found = ply;
  while (found.parent && !test(found)) found = found.parent;
  return found;
}

/**
 * The plies after `from`, up to and with `to`.
 * @param {Ply | undefined} from The start, if undefined.
 * @param {Ply} to
 */
export function pathBetween(from, to) {
  const path = [];
  for (let ply = to; ply !== from && ply.parent; ply = ply.parent) path.push(ply);
  return path.reverse();
}

/**
 * One of the moves from a ply, if its listing has come.
 * @param {Ply | undefined} from
 * @param {string | undefined} text
 */
export const moveNamed = (from, text) => from?.listing?.moves?.find(({ move }) => move === text);

/** @param {Ply[]} plies */
export const movesOf = (plies) => plies.map(({ step }) => step?.move ?? '');

/**
 * The last ply of the line that this one is in.
 * @param {Ply} ply
 */
export function endOf(ply) {
  let end = ply;
  // What is tried after a game's last move is a line of its own.
  const isWithinGame = () => end.isInGame && end.depth > 0;
  while (end.children[0] && (end.children[0].isInGame || !isWithinGame())) [end] = end.children;
  return end;
}

/**
 * Takes a ply and all that follows it out of the tree.
 * @param {Ply} ply
 */
export function prune(ply) {
  ply.parent?.children.splice(ply.parent.children.indexOf(ply), 1);
}

/**
 * The tree as the line that leads to `end` and its variations, and where `current` is among them.
 * @param {Ply} end
 * @param {Ply} current
 */
export function flatten(end, current) {
  const lines = [[latest(end, () => false), ...pathBetween(undefined, end)]];
  /** @type {Variation[]} */
  const variations = [];
  /** @type {[number, number]} */
  let at = [0, 0];
  // Each line begins with the ply that it leaves. The list grows while it is walked.
  for (const [parent, line] of lines.entries()) {
    for (const [after, ply] of line.entries()) {
      if (parent > 0 && after === 0) continue;
      if (ply === current) at = [parent, after];
      for (const child of ply.children.filter((each) => each !== line[after + 1])) {
        const branch = pathBetween(ply, endOf(child));
        lines.push([ply, ...branch]);
        variations.push({ parent, after, moves: movesOf(branch) });
      }
    }
  }
  return { moves: movesOf(lines[0].slice(1)), variations, at };
}
