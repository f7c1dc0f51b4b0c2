// For the page of a property: how the data uses it.

import { element, failure, fill, withShare } from '../dom.js';
import { RDF_TYPE } from '../prefixes.js';
import { getJson } from '../requests.js';
import { termView } from '../terms.js';
import { facetsUrl } from '../urls.js';
import { counted, number } from '../words.js';

/** Most data uses properties that it never describes, so a page without a type may be one. */
function mayBeProperty({ iri, out }) {
  const types = out.find(list => list.property === RDF_TYPE)?.values;
  return !iri.startsWith('_:') && (types?.some(type => /Property$/.test(type.value)) ?? true);
}

export function usage(resource) {
  if (!mayBeProperty(resource)) {
    return null;
  }
  const section = element('section', { class: 'card usage', hidden: true });
  getJson(facetsUrl({ property: resource.iri, limit: 12 }))
    .then(({ facets: [facet] }) => facet.count > 0 && content(facet), failure)
    .then(children => {
      fill(section, children).hidden = !children;
    });
  return section;
}

function content(facet) {
  const row = ({ value, count, filter }) => withShare(
    element('li', { class: 'bar' },
      element('span', { class: 'clipped' }, termView(value)),
      element('a', { class: 'count', href: facetsUrl({ filter }), title: 'Explore the resources with this value' },
        number(count))),
    count / facet.values[0].count);
  return [
    element('h2', {}, 'Used as a property'),
    element('p', { class: 'muted' },
      `On ${counted(facet.count, 'resource')}, with ${counted(facet.distinct, 'different value')}. The commonest:`),
    element('ul', {}, facet.values.map(row)),
  ];
}
