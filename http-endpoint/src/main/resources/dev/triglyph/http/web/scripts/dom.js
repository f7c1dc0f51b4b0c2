// Builds elements. Strings become text nodes, never markup, so data cannot turn into a script.

const isAbsent = value => value === undefined || value === null || value === false;

/** An attribute whose value is a function is a listener for the event of that name. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      node.addEventListener(name, value);
    } else if (!isAbsent(value)) {
      node.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(child => !isAbsent(child)));
  return node;
}

/** Sets the length of a bar, from 0 to 1. */
export function withShare(bar, share) {
  bar.style.setProperty('--share', `${100 * (share || 0)}%`);
  return bar;
}

export function failure(error) {
  return element('p', { class: 'failure', role: 'alert' }, error.message);
}

/** A listener that takes a link's click, unless it is meant for another tab or window. */
export function insteadOfFollowing(action) {
  return event => {
    if (!(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
      event.preventDefault();
      action(event);
    }
  };
}

export function onSubmit(action) {
  return event => {
    event.preventDefault();
    action(event);
  };
}
