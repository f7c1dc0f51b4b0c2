// The SPARQL editor. The URL's fragment holds the query and the view, so it never reaches a log.

import { element } from '../dom.js';
import { show } from '../frame.js';
import { getJson } from '../requests.js';
import { encoded, serverUrl } from '../urls.js';
import { codeEditor } from './code.js';
import { examplesFor, GENERAL_EXAMPLES } from './examples.js';
import { Outcome } from './outcome.js';
import { isUpdate } from './protocol.js';

/** Browsers refuse URLs of about a megabyte. A longer request runs without one. */
const LONGEST_URL = 500_000;

const stop = element('button', { disabled: true, click: () => outcome.stop() }, 'Stop');
const outcome = new Outcome(running => {
  stop.disabled = !running;
});
const host = element('div');
const examples = element('select', { 'aria-label': 'Examples', change: openExample },
  element('option', { value: '' }, 'Examples'));

function addExamples(list) {
  examples.append(...list.map(({ title, query }) => element('option', { value: query }, title)));
}

function openExample() {
  if (examples.value) {
    editor.setValue(examples.value);
    submit();
  }
}

function submit(view) {
  const query = editor.getValue();
  const fragment = `#${encoded({ query, view })}`;
  if (fragment.length < LONGEST_URL && new URL(fragment, location.href).href !== location.href) {
    history.pushState(null, '', fragment);
  }
  examples.value = [...examples.options].some(option => option.value === query) ? query : '';
  outcome.run(query, view);
}

/** A link may come from anyone, so an update in it is shown, and runs only when the user says so. */
function followUrl() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const query = parameters.get('query') ?? GENERAL_EXAMPLES[0].query;
  editor.setValue(query);
  examples.value = '';
  if (isUpdate(query)) {
    outcome.announce('This is an update. It changes the data when you run it.');
  } else {
    outcome.run(query, parameters.get('view'));
  }
}

show('Query', element('div', { class: 'workbench' },
  element('header', { class: 'row spread' }, element('h1', {}, 'Query'), examples),
  host,
  element('div', { class: 'row toolbar' },
    element('button', { class: 'primary', click: () => submit() }, 'Run'),
    element('button', { click: () => submit('plan') }, 'Explain'),
    stop,
    element('span', { class: 'hint small muted' }, 'Ctrl+Enter runs · Ctrl+Space completes')),
  outcome.view));

// Without the overview there is less to suggest, but the editor works.
const overview = getJson(serverUrl('')).catch(() => ({ classes: [], properties: [] }));
const editor = codeEditor(host, overview, () => submit());
addExamples(GENERAL_EXAMPLES);
overview.then(examplesFor).then(addExamples);
addEventListener('popstate', followUrl);
followUrl();
