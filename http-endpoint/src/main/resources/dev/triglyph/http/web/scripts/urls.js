// The server's URLs. An IRI from the data is only ever a parameter of one of these.

import { answer, recordsNavigation } from './data.js';

const ROOT = new URL('../../../', import.meta.url);
const language = new URLSearchParams(location.search).get('lang');

/** Like URLSearchParams, but it leaves IRIs readable. An array repeats its parameter. */
export function encoded(parameters) {
  const encode = value => encodeURIComponent(String(value).toWellFormed()).replace(/%3A/g, ':').replace(/%2F/g, '/');
  return Object.entries(parameters)
    .flatMap(([name, values]) => [values ?? []].flat().map(value => [name, value]))
    .filter(([, value]) => value !== '')
    .map(([name, value]) => `${name}=${encode(value)}`)
    .join('&');
}

export function serverUrl(path, parameters = {}) {
  const query = encoded({ ...parameters, lang: language });
  return new URL(query ? `${path}?${query}` : path, ROOT).href;
}

export const browseUrl = parameters => serverUrl('browse', parameters);
export const facetsUrl = parameters => serverUrl('facets', parameters);
export const editorUrl = query => `${serverUrl('sparql')}#${encoded({ query })}`;

/** How the parameter "iri" names an IRI or a blank node. */
export const reference = term => (term.type === 'bnode' ? `_:${term.value}` : term.value);

/** A link from one resource's page to another's says where it starts, if the server counts that. */
export function resourceUrl(term) {
  return browseUrl({ iri: reference(term), from: recordsNavigation ? answer?.iri : null });
}
