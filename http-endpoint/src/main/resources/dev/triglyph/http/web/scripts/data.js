// What the server put into the page.

export const { prefixes: storedPrefixes, recordsNavigation, answer } =
  JSON.parse(document.getElementById('data').textContent);
