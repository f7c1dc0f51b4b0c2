// The top of a resource's page: what it is, what it is called, and what can be done with it.

import { element } from '../dom.js';
import { RDF_TYPE, prefixed } from '../prefixes.js';
import { sparqlIri } from '../syntax.js';
import { iriTerm, isResource, link } from '../terms.js';
import { browseUrl, editorUrl, facetsUrl } from '../urls.js';
import { className, counted, localName, shortened } from '../words.js';
import { readableFirst } from './order.js';

const DESCRIBING = /^(abstract|comment|definition|description)$/;

export function termOf({ iri }) {
  return iri.startsWith('_:') ? { type: 'bnode', value: iri.slice(2) } : iriTerm(iri);
}

export function nameOf(resource) {
  const { iri, label } = resource;
  return shortened(label || (iri.startsWith('_:') ? 'Blank node' : prefixed(iri) ?? localName(iri)), 200);
}

export function heading(resource, oneList) {
  const { iri } = resource;
  const types = valuesOf(resource.out, property => property === RDF_TYPE).filter(isResource);
  const [lead] = readableFirst(
    valuesOf(resource.out, property => DESCRIBING.test(localName(property))).filter(value => value.type === 'literal'));
  const instances = resource.in.find(list => list.property === RDF_TYPE);
  const written = sparqlIri(termOf(resource));
  const action = (text, attributes) => element('a', { class: 'quiet', ...attributes }, text);
  return element('header', { class: 'heading' },
    types.length > 0 && element('div', { class: 'row types' }, types.slice(0, 6).map(type => link(type, className(type)))),
    element('h1', {}, element('bdi', {}, nameOf(resource))),
    lead && !oneList && element('p', { class: 'lead' },
      element('bdi', { lang: lead['xml:lang'] }, shortened(lead.value, 320))),
    element('div', { class: 'row address' },
      element('span', { class: 'iri' }, iri),
      oneList && action('All its properties', { href: browseUrl({ iri }) }),
      written && action('Query', { href: editorUrl(queryAbout(written)) }),
      /^https?:\/\//i.test(iri) && action('Open on the web ↗', { href: iri, rel: 'noreferrer nofollow' })),
    instances && element('a', { class: 'button primary', href: facetsUrl({ type: iri }) },
      `Explore ${counted(instances.total, 'instance')}`));
}

function valuesOf(lists, accepts) {
  return lists.filter(list => accepts(list.property)).flatMap(list => list.values);
}

function queryAbout(iri) {
  return `SELECT DISTINCT ?property ?value WHERE {
  { ${iri} ?property ?value }
  UNION { GRAPH ?graph { ${iri} ?property ?value } }
}
ORDER BY ?property`;
}
