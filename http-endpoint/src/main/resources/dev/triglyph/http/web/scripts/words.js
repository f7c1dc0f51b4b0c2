// What things are called on a page.

import { RDF_VALUE, prefixed } from './prefixes.js';

export const number = value => value.toLocaleString('en');

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export function shortened(text, length) {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed().replace(/\uFFFD$/, '')}…` : text;
}

export const localName = iri => iri.split(/[#/:]/).findLast(part => part) ?? iri;

/** A property or a class without a label is named after the end of its IRI. */
export function vocabularyName(iri, label) {
  return label || localName(iri).replace(/(\p{Ll})(\p{Lu})(?=\p{Ll})/gu, '$1 $2').replace(/(?<=.)_/g, ' ');
}

export function propertyName({ property, label }) {
  return label || vocabularyName(property).replace(/ \p{Lu}(?=\p{Ll})/gu, start => start.toLowerCase());
}

export function className(term) {
  return term.type === 'uri' ? vocabularyName(term.value, term.label) : termName(term);
}

/** A blank node often only wraps a value. */
export function blankName({ label, out }) {
  return label || out?.find(list => list.property === RDF_VALUE)?.values.find(value => value.type === 'literal')?.value;
}

export function termName(term) {
  switch (term.type) {
    case 'uri':
      return term.label || (prefixed(term.value) ?? term.value);
    case 'bnode':
      return blankName(term) || `_:${term.value}`;
    case 'triple':
      return `« ${['subject', 'predicate', 'object'].map(part => termName(term.value[part])).join(' ')} »`;
    default:
      return term.value || '""';
  }
}

/** For tight places, where the start of an IRI would leave no room for its telling end. */
export function briefName(term) {
  const name = termName(term);
  if (term.type !== 'uri' || name !== term.value) {
    return name;
  }
  const address = name.replace(/^https?:\/\/(www\.)?/, '');
  const parts = address.split('/').filter(part => part);
  return address.length > 34 && parts.length > 2 ? `${parts[0]}/…/${parts.at(-1)}` : address;
}

export function milliseconds(time) {
  if (time >= 1000) {
    return `${(time / 1000).toFixed(2)} s`;
  }
  return `${time.toFixed(time < 10 ? 2 : 0)} ms`;
}
