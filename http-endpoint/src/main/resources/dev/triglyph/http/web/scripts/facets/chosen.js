// What has been chosen so far: words of a label, and filters.

import { element, onSubmit } from '../dom.js';
import { isResource, link, propertyLink } from '../terms.js';
import { facetsUrl } from '../urls.js';
import { propertyName } from '../words.js';
import { choiceName } from './names.js';

const TYPING_PAUSE_MILLIS = 300;

/** Searches as the user types. One burst of typing is one step in the browser's history. */
export function searchForm(words, find) {
  let timer;
  let typing = false;
  const submit = () => {
    clearTimeout(timer);
    find(field.value.trim(), typing);
  };
  const field = element('input', {
    type: 'search',
    value: words,
    placeholder: 'Words in the label',
    'aria-label': 'Words in the label',
    input: () => {
      clearTimeout(timer);
      timer = setTimeout(submit, TYPING_PAUSE_MILLIS);
    },
    blur: () => {
      typing = false;
    },
  });
  const reset = text => {
    clearTimeout(timer);
    field.value = text;
    typing = false;
  };
  return {
    form: element('form', { class: 'row', submit: onSubmit(submit) }, field, element('button', {}, 'Search')),
    reset,
    agreeWith(text) {
      if (document.activeElement === field) {
        typing = true;
      } else {
        reset(text);
      }
    },
  };
}

export function chosenFilters(page, selection) {
  const chip = choice => {
    const name = choiceName(choice.property, choice);
    return element('span', { class: 'chip' },
      element('span', { class: 'clipped' }, propertyLink(choice), ' ',
        choice.value && isResource(choice.value) ? link(choice.value, name) : element('bdi', {}, name)),
      selection.link(selection.urlToggling(choice.filter),
        { class: 'remove', 'aria-label': `Remove ${propertyName(choice)} ${name}` }, '×'));
  };
  return page.filters.length > 0 &&
    [page.filters.map(chip), selection.link(facetsUrl(), { class: 'quiet' }, 'Clear all')];
}
