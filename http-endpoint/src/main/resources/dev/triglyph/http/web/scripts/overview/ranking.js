// A list of classes or properties, the most used first.

import { element, fill, withShare } from '../dom.js';
import { prefixed } from '../prefixes.js';
import { link } from '../terms.js';
import { briefName, number } from '../words.js';

const FIRST_SHOWN = 12;

export function ranking(title, unit, entries, total, nameView) {
  const row = ({ value, count }) => withShare(
    element('li', { class: 'bar' },
      element('span', { class: 'name' },
        element('span', { class: 'clipped' }, nameView(value)),
        value.type === 'uri' &&
          link(value, prefixed(value.value) ?? briefName({ ...value, label: undefined }), 'iri clipped')),
      element('span', { class: 'count' }, number(count))),
    count / entries[0].count);
  const list = element('ol', {}, entries.slice(0, FIRST_SHOWN).map(row));
  const showAll = event => {
    fill(list, entries.map(row)).children[FIRST_SHOWN].querySelector('a')?.focus();
    event.target.remove();
  };
  return element('section', { class: 'card ranking' },
    element('h2', { class: 'row spread' }, title, element('span', { class: 'count' }, unit)),
    list,
    entries.length > FIRST_SHOWN && element('button', { class: 'quiet', click: showAll },
      entries.length < total ? `Show the top ${number(entries.length)}` : `Show all ${number(total)}`));
}
