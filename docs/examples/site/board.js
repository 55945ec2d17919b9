// Draws a board with paths from what the API tells of it.

/** @import { v1 } from 'brett' */

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = '') {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.textContent = text;
  return element;
}

/** @param {Element} svg @param {v1.Board} board @param {v1.State} state @param {v1.LegalMove[]} moves */
export function draw(svg, { fields, edges, zones }, { piles }, moves) {
  const places = Object.fromEntries(fields.map(({ name, x, y }) => [name, `${x},${y}`]));
  const paths = edges.map(({ fromField, toField }) => `M${places[fromField]} ${places[toField]}`);
  svg.replaceChildren(shape('path', { class: 'paths', d: paths.join('') }));

  for (const { name, x, y } of fields) {
    const owner = zones.find((zone) => zone.colour && zone.fields.includes(name))?.colour ?? '';
    const mark = moves.some(({ toField }) => toField === name) ? 'target' : '';
    svg.append(shape('circle', { class: `field ${owner} ${mark}`, cx: x, cy: y, r: 0.44 }));
    if (!piles.some(({ field }) => field === name)) svg.append(shape('text', { x, y }, name));
  }
  for (const { name, x, y } of fields) {
    const here = piles.filter(({ field }) => field === name);
    here.forEach(({ colours }, place) => {
      const left = x - 0.3 + 0.4 * (place - (here.length - 1) / 2);
      [...colours].reverse().forEach((colour, height) => {
        const d = `M${left},${y + 0.3 - 0.2 * height} h0.6 l-0.3,-0.8 z`;
        svg.append(shape('path', { class: `hat ${colour}`, d }));
      });
    });
  }
}
