// The order in which a person would look for properties and values.

import { RDF_TYPE } from '../prefixes.js';
import { propertyName, termName } from '../words.js';

const collator = new Intl.Collator(undefined, { numeric: true });
const primary = tag => tag.toLowerCase().split('-')[0];
const asked = new URLSearchParams(location.search).get('lang');
const languages = [...(asked?.split(',') ?? navigator.languages), 'en', ''].map(primary);

function languageRank(value) {
  const rank = languages.indexOf(primary(value['xml:lang'] ?? ''));
  return rank < 0 ? languages.length : rank;
}

export const byLanguage = values => values.toSorted((a, b) => languageRank(a) - languageRank(b));

/** The reader's languages first, and then by name. */
export function readableFirst(values) {
  return byLanguage(values.toSorted((a, b) => collator.compare(termName(a), termName(b))));
}

export function byPropertyName(lists) {
  return lists.toSorted((a, b) =>
    (b.property === RDF_TYPE) - (a.property === RDF_TYPE) || collator.compare(propertyName(a), propertyName(b)));
}
