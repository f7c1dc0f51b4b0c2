// The resources that match, each with a line of the values that tell it from the others.

import { element } from '../dom.js';
import { RDF_TYPE } from '../prefixes.js';
import { isResource, link, propertyLink } from '../terms.js';
import { facetsUrl } from '../urls.js';
import { blankName, number, shortened, termName } from '../words.js';
import { valueName } from './names.js';
import { mostTellingFirst } from './order.js';

const SUMMARY_PROPERTIES = 4;
const LONGEST_VALUE = 60;

export function matches(page, selection, later) {
  const ranks = new Map(mostTellingFirst(page).map((facet, rank) => [facet.property, rank]));
  const rankOf = list => ranks.get(list.property) ?? ranks.size;
  const item = match => element('li', { class: 'match' }, link(match), summary(match, rankOf, selection));
  return element('section', { class: 'card matches', 'aria-label': 'Matches' },
    page.total === 0 ? nothing(page, selection) : element('ol', {}, page.resources.map(item)),
    (page.after || later) && element('footer', { class: 'row spread' },
      element('span', { class: 'count' }, `${number(page.resources.length)} of ${number(page.total)}`),
      element('span', { class: 'row' },
        later && selection.link(selection.url(), { class: 'button' }, 'First page'),
        page.after && selection.link(selection.url({ after: page.after }), { class: 'button', rel: 'next' }, 'Next page'))));
}

function summary(match, rankOf, selection) {
  const isWorthShowing = value => value.value !== termName(match) && (value.type !== 'bnode' || blankName(value));
  const isChosen = list => (list.total === 1 || list.property === RDF_TYPE) &&
    selection.filters.some(each => each.value && each.property === list.property);
  const isCryptic = list => list.values.some(value =>
    value['xml:lang'] ? list.total > 1 : value.type === 'uri' && list.property !== RDF_TYPE && !value.label);
  const lists = (match.out ?? [])
    .filter(list => !isChosen(list) && list.values.every(isWorthShowing))
    .toSorted((a, b) => isCryptic(a) - isCryptic(b) || rankOf(a) - rankOf(b))
    .slice(0, SUMMARY_PROPERTIES);
  const valueView = (list, value) => {
    const name = shortened(valueName(list.property, value), LONGEST_VALUE);
    return isResource(value) ? link(value, name) : element('bdi', {}, name);
  };
  return element('div', { class: 'summary' }, lists.map(list => element('span', { class: 'clipped' },
    propertyLink(list),
    list.values.map((value, index) => [index > 0 && ' · ', valueView(list, value)]),
    list.total > list.values.length && element('span', { class: 'muted' }, ` +${number(list.total - list.values.length)}`))));
}

function nothing(page, selection) {
  const narrowed = page.search || page.filters.length > 0;
  return element('div', { class: 'empty' },
    element('p', {}, narrowed ? 'No resource matches all of these choices.' : 'This store is empty.'),
    narrowed && selection.link(facetsUrl(), { class: 'button' }, 'Start again'));
}
