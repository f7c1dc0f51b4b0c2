// Which facets to offer first.

import { RDF_TYPE } from '../prefixes.js';

/** Names and identifiers split the matches into single ones, and a value that all share not at all. */
function splitsWell({ ranges, values: [commonest], count, distinct }, total) {
  return ranges.length > 0 ||
    (commonest.count > Math.max(1, count / 100) && (distinct > 1 || count < 0.9 * total) && commonest.count < total);
}

/** Otherwise they keep the server's order, the commonest property first. */
export function mostTellingFirst({ facets, total }) {
  const isTelling = facet => facet.property === RDF_TYPE || splitsWell(facet, total);
  return facets.toSorted((a, b) => isTelling(b) - isTelling(a));
}
