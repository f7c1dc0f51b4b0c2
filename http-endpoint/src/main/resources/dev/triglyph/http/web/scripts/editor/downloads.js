// Saves a query's whole answer as a file.

import { element, failure } from '../dom.js';
import { post } from './protocol.js';
import { forSpreadsheet } from './spreadsheet.js';

const ROW_FORMATS = [
  { name: 'Spreadsheet', extension: 'csv', type: 'text/csv', convert: async response => new Blob(forSpreadsheet(await response.text())) },
  { name: 'JSON', extension: 'json', type: 'application/sparql-results+json' },
  { name: 'XML', extension: 'xml', type: 'application/sparql-results+xml' },
];
const TRIPLE_FORMATS = [
  { name: 'Turtle', extension: 'ttl', type: 'text/turtle' },
  { name: 'N-Triples', extension: 'nt', type: 'application/n-triples' },
  { name: 'JSON-LD', extension: 'jsonld', type: 'application/ld+json' },
];

const KEPT_MILLIS = 60_000;

export function downloads(query, triples) {
  const button = format => element('button', { click: event => download(query, format, event.target) }, format.name);
  return [element('span', { class: 'small muted' }, 'Download'), (triples ? TRIPLE_FORMATS : ROW_FORMATS).map(button)];
}

async function download(query, { extension, type, convert = response => response.blob() }, button) {
  button.disabled = true;
  try {
    const file = await convert(await post({ query }, type));
    // With this type a browser only ever saves the file, and never shows it as a page.
    const href = URL.createObjectURL(file.slice(0, file.size, 'application/octet-stream'));
    element('a', { href, download: `results.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLIS);
  } catch (error) {
    button.parentElement?.append(failure(error));
  } finally {
    button.disabled = false;
  }
}
