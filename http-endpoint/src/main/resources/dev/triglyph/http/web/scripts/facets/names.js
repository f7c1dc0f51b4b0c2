// What a choice of a value, or of a range, is called.

import { RDF_TYPE, XSD } from '../prefixes.js';
import { briefName, className, number, shortened } from '../words.js';

const isTime = bound => [`${XSD}date`, `${XSD}dateTime`, `${XSD}gYear`].includes(bound.datatype);

export const boundName = bound => bound.value.replace(/T00:00:00Z?$/, '');

/** The start of a year or a month is named by that. Four digits may be a year, and take no comma. */
function brief(bound) {
  return isTime(bound)
    ? boundName(bound).replace(/^(-?\d+)-01-01$|^(-?\d+-\d\d)-01$/, '$1$2')
    : bound.value.replace(/^-?\d{5,}$/, digits => number(BigInt(digits)));
}

export function valueName(property, value) {
  return shortened(property === RDF_TYPE ? className(value) : briefName(value), 200);
}

export function choiceName(property, { value, from, below }) {
  if (value) {
    return valueName(property, value) + (value['xml:lang'] ? ` (${value['xml:lang']})` : '');
  }
  if (!below) {
    return `${brief(from)} and ${isTime(from) ? 'later' : 'above'}`;
  }
  const end = `${isTime(below) ? 'before' : 'under'} ${brief(below)}`;
  return from ? `${brief(from)} to ${end}` : end;
}
