// Completes prefixes, classes and properties from the data. These replace the completers of the
// same names in YASGUI, which ask prefix.cc and Linked Open Vocabularies.

import { prefixed, prefixes } from '../prefixes.js';
import { sparqlIri } from '../syntax.js';
import { localName } from '../words.js';

const STARTS_NAME = /^([\p{L}<:]|$)/u;
const BEFORE_CLASS = ['a', 'rdf:type', 'rdfs:domain', 'rdfs:range', 'rdfs:subClassOf'];

/** YASGUI's own test also holds after the class, where a list would be in the way. */
function atClass(editor) {
  const token = editor.getCompleteToken();
  const { line, ch } = editor.getCursor();
  const isSpaced = /\s/.test(editor.getLine(line).charAt(Math.min(token.start, ch) - 1));
  return isSpaced && BEFORE_CLASS.includes(editor.getPreviousNonWsToken(line, token).string);
}

export function registerCompleters(Yasqe, overview) {
  // This one also declares a known prefix as soon as it is typed.
  Yasqe.forkAutocompleter('prefixes', {
    name: 'prefixes',
    persistenceId: null,
    get: () => [...prefixes].map(([name, space]) => `${name}: <${space}>`),
  });
  const atProperty = Yasqe.Autocompleters.property.isValidCompletionPosition;
  for (const [name, list, isAtPlace] of [['class', 'classes', atClass], ['property', 'properties', atProperty]]) {
    Yasqe.forkAutocompleter(name, {
      name,
      autoShow: true,
      isValidCompletionPosition: editor => editor.hasFocus() && STARTS_NAME.test(editor.getCompleteToken().string) && isAtPlace(editor),
      get: async (editor, token) => suggestions((await overview)[list], token, editor.getPrefixesFromQuery()),
      postProcessSuggestion: (editor, token, text) => text,
    });
  }
}

/** The most used first. A bare word is looked for in names and labels. */
function suggestions(entries, token, declared) {
  const typed = token.string.trim();
  const word = typed.toLowerCase();
  const fits = term => term.value.startsWith(token.autocompletionString) ||
    [localName(term.value), term.label, prefixed(term.value)].some(name => name?.toLowerCase().includes(word));
  const texts = entries.map(entry => entry.value)
    .filter(term => sparqlIri(term) && fits(term))
    .map(term => written(term, token, declared));
  // What is complete already needs no list, which would take the next Enter for itself.
  return typed === 'a' || texts.includes(typed) ? [] : texts.slice(0, 50);
}

function written(term, { tokenPrefix, tokenPrefixUri, string }, declared) {
  const local = term.value.startsWith(tokenPrefixUri) && term.value.slice(tokenPrefixUri.length);
  if (tokenPrefixUri && local && /^\w[\w-]*$/.test(local)) {
    return tokenPrefix + local;
  }
  const short = string.startsWith('<') ? undefined : prefixed(term.value);
  const name = short?.split(':')[0];
  const meansTheSame = short && (!Object.hasOwn(declared, name) || declared[name] === prefixes.get(name));
  return meansTheSame ? short : sparqlIri(term);
}
