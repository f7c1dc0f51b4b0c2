// YASGUI's editor. It only edits: it sends no request and stores nothing.

import { registerCompleters } from './completion.js';

export function codeEditor(host, overview, run) {
  const { Yasqe } = window.Yasgui;
  registerCompleters(Yasqe, overview);
  return new Yasqe(host, {
    value: '',
    editorHeight: 'auto',
    resizeable: false,
    showQueryButton: false,
    screenReaderLabel: 'SPARQL',
    persistenceId: null,
    createShareableLink: null,
    consumeShareLink: null,
    prefixCcApi: null,
    requestConfig: { endpoint: null },
    // Tab moves the focus, as it does everywhere else.
    extraKeys: { 'Ctrl-Enter': run, 'Cmd-Enter': run, 'Ctrl-S': false, Tab: false, 'Shift-Tab': false },
  });
}
