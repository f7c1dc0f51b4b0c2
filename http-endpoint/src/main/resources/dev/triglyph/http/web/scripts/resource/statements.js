// A resource's properties and their values. Long lists unfold, and then page from the server.

import { element, failure, fill, insteadOfFollowing } from '../dom.js';
import { RDF_VALUE } from '../prefixes.js';
import { getJson } from '../requests.js';
import { spelled } from '../syntax.js';
import { iriTerm, link, propertyLink, termView } from '../terms.js';
import { browseUrl, facetsUrl, reference } from '../urls.js';
import { briefName, counted, number } from '../words.js';
import { byLanguage, byPropertyName, readableFirst } from './order.js';

const FIRST_SHOWN = 6;

export function statements(subject, lists, direction, unfolded) {
  const statement = list => element('div', { class: 'statement' },
    element('dt', {},
      direction === 'in' && element('span', { 'aria-hidden': 'true' }, '←\u00a0'),
      propertyLink(list),
      list.total > FIRST_SHOWN && element('span', { class: 'count' }, counted(list.total, direction === 'in' ? 'link' : 'value'))),
    values(subject, list, direction, unfolded));
  return element('dl', { class: 'statements' }, byPropertyName(lists).map(statement));
}

function valueView(value) {
  if (!value.out && !value.items) {
    return termView(value);
  }
  return wrappedValue(value) ?? element('div', { class: 'blank' },
    value.items
      ? element('ol', {}, value.items.map(item => element('li', {}, valueView(item))))
      : statements(value, value.out, 'out', false),
    value.cut && link(value, 'More about this node', 'quiet'));
}

/** A blank node that only qualifies an rdf:value needs no box. */
function wrappedValue({ out = [], cut }) {
  const main = out.find(list => list.property === RDF_VALUE);
  const isSimple = ({ total, values: [value] }) => total === 1 && !value.out && !value.items;
  if (!main || cut || out.length > 3 || !out.every(isSimple)) {
    return undefined;
  }
  const qualifier = ({ values: [value], ...list }) => element('span', { class: 'qualifier' },
    propertyLink(list), ' ', value.type === 'uri' ? link(value, briefName(value)) : termView(value));
  return [termView(main.values[0]), out.filter(list => list !== main).map(qualifier)];
}

function values(subject, list, direction, unfolded) {
  const item = value => element('li', { tabindex: -1 }, valueView(value));
  const pageUrl = after => browseUrl({ iri: reference(subject), property: list.property, direction, after });
  // Sorting the start of a longer list by name would make it look as if it had gaps.
  const folded = (list.values.length === list.total ? readableFirst : byLanguage)(list.values);
  const shown = element('ul', { class: 'values' },
    folded.splice(0, unfolded || list.total <= FIRST_SHOWN + 2 ? Infinity : FIRST_SHOWN).map(item));
  const controls = element('div', { class: 'row' });
  let { after } = list;

  async function nextValues() {
    if (folded.length > 0) {
      return folded.splice(0);
    }
    const [page] = (await getJson(pageUrl(after)))[direction];
    after = page.after;
    return page.values;
  }

  async function showMore() {
    fill(controls, element('span', { class: 'count' }, 'Loading…'));
    try {
      const items = (await nextValues()).map(item);
      shown.append(...items);
      items[0]?.focus({ preventScroll: true });
      offerMore();
    } catch (error) {
      offerMore();
      controls.append(failure(error));
    }
  }

  function offerMore() {
    const href = pageUrl(folded.length > 0 ? undefined : after);
    const filter = `${spelled(iriTerm(list.property))} ${spelled(subject)}`;
    fill(controls,
      (folded.length > 0 || after) && (unfolded
        ? element('a', { class: 'quiet', href, rel: 'next' }, 'Next page')
        : element('a', { class: 'quiet', href, click: insteadOfFollowing(showMore) },
          after ? 'Show more' : `Show all ${number(list.total)}`)),
      direction === 'in' && list.total > FIRST_SHOWN &&
        element('a', { class: 'quiet', href: facetsUrl({ filter }) }, 'Explore with facets'));
  }

  offerMore();
  return element('dd', {}, shown, controls);
}
