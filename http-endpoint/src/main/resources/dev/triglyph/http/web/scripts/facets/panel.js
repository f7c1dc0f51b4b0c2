// The properties that the matches have, each with the values and ranges that narrow them.

import { element, failure, fill, withShare } from '../dom.js';
import { prefixed } from '../prefixes.js';
import { getJson } from '../requests.js';
import { iriTerm, link } from '../terms.js';
import { briefName, number, propertyName, shortened, termName } from '../words.js';
import { choiceName } from './names.js';
import { mostTellingFirst } from './order.js';
import { rangeForm } from './range-form.js';

const FIRST_OPEN = 5;
const FIRST_VALUES = 6;
const MOST_VALUES = 1000;

const narrowScreen = matchMedia('(max-width: 48rem)');

/** Whether the user left a facet open, by its property; under null, the whole panel. */
const leftOpen = new Map();

narrowScreen.addEventListener('change', () => {
  document.querySelector('.facets')?.toggleAttribute('open', !narrowScreen.matches);
});

function folding(key, classes, openAtFirst, summary, ...content) {
  const remember = () => leftOpen.set(key, !details.open);
  const details = element('details', { class: classes, open: openAtFirst },
    element('summary', { click: remember }, summary), content);
  return details;
}

export function facetPanel(page, selection) {
  const facets = mostTellingFirst(page);
  const view = (facet, index) => folding(facet.property, 'facet',
    leftOpen.get(facet.property) ?? (index < FIRST_OPEN || selection.filters.some(each => each.property === facet.property)),
    [
      element('span', { class: 'clipped', title: facet.property }, propertyName(facet)),
      element('span', { class: 'count', title: 'Matches with this property' }, number(facet.count)),
    ],
    facet.ranges.length > 0 ? ranges(facet, selection) : values(facet, selection));
  return facets.length > 0 && folding(null, 'facets', !narrowScreen.matches || leftOpen.get(null), 'Narrow the selection',
    facets.map(view),
    page.propertyCount > facets.length && element('p', { class: 'count' },
      `The commonest ${facets.length} of ${number(page.propertyCount)} properties`));
}

function choices(facet, entries, selection, urlOf) {
  const most = Math.max(...entries.map(entry => entry.count));
  return entries.map(entry => element('li', {}, withShare(
    selection.link(urlOf(entry.filter),
      {
        class: 'bar',
        'data-key': entry.filter,
        'aria-current': selection.has(entry.filter) && 'true',
        title: entry.value && shortened(termName(entry.value), 300),
      },
      element('bdi', { class: 'clipped' }, choiceName(facet.property, entry)),
      element('span', { class: 'count' }, number(entry.count))),
    entry.count / most)));
}

function propertyAddress({ property }) {
  return link(iriTerm(property), prefixed(property) ?? briefName(iriTerm(property)), 'clipped');
}

function ranges(facet, selection) {
  const urlOf = filter =>
    (selection.has(filter) ? selection.urlToggling(filter) : selection.urlWithRange(facet.property, filter));
  return [
    element('ul', {}, choices(facet, facet.ranges, selection, urlOf)),
    rangeForm(facet, selection),
    element('footer', { class: 'row' }, propertyAddress(facet)),
  ];
}

function values(facet, selection) {
  const list = element('ul');
  const footer = element('footer', { class: 'row' });

  function show(entries) {
    fill(list, choices(facet, entries, selection, filter => selection.urlToggling(filter)));
    fill(footer,
      entries.length < Math.min(facet.distinct, MOST_VALUES) &&
        element('button', { class: 'quiet', click: () => showMore(entries.length) }, `${number(facet.distinct - entries.length)} more`),
      propertyAddress(facet));
  }

  async function showMore(shown) {
    try {
      const limit = Math.min(5 * shown, MOST_VALUES);
      show((await getJson(selection.url({ property: facet.property, limit }))).facets[0].values);
      list.children[shown]?.firstChild.focus();
    } catch (error) {
      footer.append(failure(error));
    }
  }

  const isShown = (entry, index) => index < FIRST_VALUES || facet.distinct <= FIRST_VALUES + 2 || selection.has(entry.filter);
  show(facet.values.filter(isShown));
  return [list, footer];
}
