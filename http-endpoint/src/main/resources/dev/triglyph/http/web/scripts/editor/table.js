// A query's rows, a page at a time. YASGUI's own table is not used: it links to an IRI's own
// address, passes terms through an HTML sanitiser that alters them, and has no triple terms.

import { element, fill } from '../dom.js';
import { termView } from '../terms.js';
import { number } from '../words.js';

const PAGE_ROWS = 100;

export function resultTable({ variables, rows }) {
  const body = element('tbody');
  const position = element('span', { class: 'count', role: 'status' });
  const turner = (name, step) => element('button', { click: () => turnTo(first + step) }, name);
  const previous = turner('Previous', -PAGE_ROWS);
  const next = turner('Next', PAGE_ROWS);
  const table = element('div', { class: 'card results', role: 'region', 'aria-label': 'Results', tabindex: 0 },
    element('table', {},
      element('thead', {}, element('tr', {}, ['', ...variables].map(name => element('th', { scope: 'col' }, name)))),
      body));
  let first = 0;

  function draw() {
    const page = rows.slice(first, first + PAGE_ROWS);
    fill(body, page.map((row, index) => element('tr', {},
      element('td', { class: 'count' }, number(first + index + 1)),
      variables.map(name => element('td', {}, Object.hasOwn(row, name) && termView(row[name]))))));
    position.textContent = `${number(first + 1)} to ${number(first + page.length)} of ${number(rows.length)}`;
    previous.disabled = first === 0;
    next.disabled = first + PAGE_ROWS >= rows.length;
  }

  function turnTo(row) {
    first = row;
    draw();
    table.focus({ preventScroll: true });
    table.scrollIntoView();
  }

  draw();
  return [table, rows.length > PAGE_ROWS && element('div', { class: 'row pages' }, previous, position, next)];
}
