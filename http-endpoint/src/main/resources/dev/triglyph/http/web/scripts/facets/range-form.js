// Two fields for a range of the user's own.

import { element, onSubmit } from '../dom.js';
import { XSD } from '../prefixes.js';
import { spelled } from '../syntax.js';
import { iriTerm } from '../terms.js';
import { propertyName } from '../words.js';
import { boundName } from './names.js';

const typed = (text, datatype) => `"${text}"^^<${XSD}${datatype}>`;

// The browser lets only digits, signs, points and exponents out of these fields.
const NUMBERS = { field: { type: 'number', step: 'any' }, spell: text => typed(text, /e/i.test(text) ? 'double' : 'decimal') };
const TIMES = new Map([
  [`${XSD}date`, { field: { type: 'date' }, spell: text => typed(text, 'date') }],
  [`${XSD}dateTime`, { field: { type: 'date' }, spell: text => typed(`${text}T00:00:00Z`, 'dateTime') }],
  [`${XSD}gYear`, {
    field: { type: 'number', step: 1 },
    spell: text => typed((text < 0 ? '-' : '') + String(Math.abs(text)).padStart(4, '0'), 'gYear'),
  }],
]);

export function rangeForm(facet, selection) {
  const [{ from, below }] = facet.ranges;
  const kind = TIMES.get((from ?? below).datatype) ?? NUMBERS;
  const current = selection.filters.find(each => each.property === facet.property && !each.value);
  const fields = ['from', 'below'].map(end => element('input', {
    ...kind.field,
    value: current?.[end] && boundName(current[end]),
    placeholder: end,
    'aria-label': `${propertyName(facet)}: ${end}`,
    'data-key': `${facet.property} ${end}`,
  }));
  const apply = () => {
    if (fields.some(field => field.value)) {
      const bounds = fields.map(field => (field.value ? kind.spell(field.value) : '*'));
      selection.go(selection.urlWithRange(facet.property, [spelled(iriTerm(facet.property)), ...bounds].join(' ')));
    } else if (current) {
      selection.go(selection.urlToggling(current.filter));
    }
  };
  return element('form', { class: 'row range-form', submit: onSubmit(apply) }, fields, element('button', {}, 'Set'));
}
