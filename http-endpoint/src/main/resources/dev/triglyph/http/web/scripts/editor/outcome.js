// Runs one request at a time, and shows what came of it.

import { element, failure, fill } from '../dom.js';
import { counted, milliseconds } from '../words.js';
import { downloads } from './downloads.js';
import { planTree } from './plan.js';
import { answerTo, explain, isUpdate, update } from './protocol.js';
import { resultTable } from './table.js';

export class Outcome {
  #status = element('p', { role: 'status' });
  #actions = element('div', { class: 'row' });
  #body = element('div');
  #running;
  #onRunning;

  view = [element('div', { class: 'row spread status' }, this.#status, this.#actions), this.#body];

  /** `onRunning` is told when a request starts and ends. */
  constructor(onRunning) {
    this.#onRunning = onRunning;
  }

  /** Ends the running request, and shows only this message. */
  announce(message) {
    this.#running?.abort();
    this.#show({ status: message });
    this.#onRunning(false);
  }

  stop() {
    this.announce('Stopped.');
  }

  async run(text, view) {
    this.announce('Running…');
    const { signal } = (this.#running = new AbortController());
    this.#onRunning(true);
    const start = performance.now();
    const shown = await perform(text, view, signal).catch(error => ({ status: 'Failed', body: failure(error) }));
    if (!signal.aborted) {
      this.#show(shown);
      this.#status.append(element('span', { class: 'muted' }, ` in ${milliseconds(performance.now() - start)}`));
      this.#onRunning(false);
    }
  }

  #show({ status, actions, body }) {
    fill(this.#status, status);
    fill(this.#actions, actions);
    fill(this.#body, body);
  }
}

async function perform(text, view, signal) {
  if (view === 'plan') {
    if (isUpdate(text)) {
      throw new Error('Only a query can be explained. The update was not run.');
    }
    return { status: 'Ran and measured', body: planTree(await explain(text, signal)) };
  }
  if (isUpdate(text)) {
    return { status: `Committed epoch ${await update(text, signal)}` };
  }
  const answer = await answerTo(text, signal);
  if (!answer.rows) {
    return { status: 'Answered', body: element('p', { class: 'card verdict' }, answer.verdict ? 'Yes' : 'No') };
  }
  const size = counted(answer.rows.length, answer.triples ? 'triple' : 'row');
  return {
    status: answer.cut ? `The first ${size} of a larger answer (a download has all of it)` : size,
    actions: downloads(text, answer.triples),
    body: answer.rows.length > 0 && resultTable(answer),
  };
}
