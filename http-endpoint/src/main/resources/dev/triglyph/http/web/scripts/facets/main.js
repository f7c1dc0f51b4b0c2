// The facet page. Each selection has a URL, and choosing one redraws the page in place.

import { answer as first } from '../data.js';
import { element, failure, fill } from '../dom.js';
import { setTitle, show } from '../frame.js';
import { getJson } from '../requests.js';
import { editorUrl } from '../urls.js';
import { counted } from '../words.js';
import { chosenFilters, searchForm } from './chosen.js';
import { matches } from './matches.js';
import { facetPanel } from './panel.js';
import { Selection } from './selection.js';

const title = element('h1', { tabindex: -1, 'aria-live': 'polite' });
const sparql = element('a', { class: 'button' }, 'SPARQL for this selection');
const chosen = element('div', { class: 'row chosen' });
const problem = element('div', { hidden: true });
const explorer = element('div', { class: 'explorer' });
let selection = new Selection(first, go);
let pending;
const search = searchForm(first.search, (words, replace) => go(selection.urlWithSearch(words), replace));

function draw(page, address) {
  const focused = document.activeElement.dataset.key;
  selection = new Selection(page, go);
  title.textContent = counted(page.total, 'resource');
  setTitle(title.textContent);
  sparql.hidden = !page.sparql;
  sparql.href = editorUrl(page.sparql);
  fill(chosen, chosenFilters(page, selection));
  fill(explorer, facetPanel(page, selection), matches(page, selection, address.searchParams.has('after')));
  if (document.activeElement === document.body && pending) {
    const same = [...explorer.querySelectorAll('[data-key]')].find(each => each.dataset.key === focused);
    (same ?? title).focus({ preventScroll: true });
  }
}

/** Gives the page that was drawn, unless it failed or a later choice overtook it. */
async function load(url) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const address = new URL(url);
  address.searchParams.set('summaries', 'true');
  explorer.ariaBusy = 'true';
  try {
    const page = await getJson(address, signal);
    problem.hidden = true;
    draw(page, address);
    return page;
  } catch (error) {
    if (!signal.aborted) {
      fill(problem, failure(error)).hidden = false;
    }
    return undefined;
  } finally {
    explorer.ariaBusy = pending.signal !== signal;
  }
}

async function go(url, replace = false) {
  if (await load(url)) {
    history[replace || url === location.href ? 'replaceState' : 'pushState'](null, '', url);
    search.agreeWith(selection.search);
    title.scrollIntoView({ block: 'nearest' });
  }
}

addEventListener('popstate', async () => {
  if (await load(location.href)) {
    search.reset(selection.search);
  }
});

show('Facets',
  element('header', { class: 'selection' },
    element('div', { class: 'row spread' }, title, sparql), search.form, chosen, problem),
  explorer);
draw(first, new URL(location.href));
