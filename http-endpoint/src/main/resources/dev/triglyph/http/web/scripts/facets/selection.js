// The current choices, and links to the selections that are one step away.

import { element, insteadOfFollowing } from '../dom.js';
import { facetsUrl } from '../urls.js';

export class Selection {
  /** `go` takes the page to a URL. */
  constructor({ filters, search }, go) {
    this.filters = filters;
    this.search = search;
    this.go = go;
  }

  has(filter) {
    return this.filters.some(each => each.filter === filter);
  }

  url(parameters = {}, filters = this.filters) {
    return facetsUrl({ filter: filters.map(each => each.filter), search: this.search, ...parameters });
  }

  urlWithSearch(search) {
    return this.url({ search });
  }

  urlToggling(filter) {
    return this.url({}, this.has(filter) ? this.filters.filter(each => each.filter !== filter) : [...this.filters, { filter }]);
  }

  /** A property has one range at a time. */
  urlWithRange(property, filter) {
    return this.url({}, [...this.filters.filter(each => each.value || each.property !== property), { filter }]);
  }

  link(href, attributes, ...children) {
    return element('a', { ...attributes, href, click: insteadOfFollowing(() => this.go(href)) }, children);
  }
}
