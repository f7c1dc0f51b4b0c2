// Writes terms into queries and filters, where no IRI may change the meaning of what is around it.

import { isWritable } from './prefixes.js';

const escaped = character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** An IRI or a blank node, as the parameter "filter" spells it. */
export function spelled(term) {
  return term.type === 'bnode' ? `_:${term.value}` : `<${term.value.replace(/[\0-\x1f<>\\]/g, escaped)}>`;
}

/** The IRI as SPARQL writes it, or undefined if SPARQL cannot. */
export function sparqlIri(term) {
  return term.type === 'uri' && isWritable(term.value) ? `<${term.value}>` : undefined;
}
