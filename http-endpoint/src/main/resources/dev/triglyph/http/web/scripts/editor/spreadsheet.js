// Turns the protocol's CSV into a file that a spreadsheet opens as data, with no formula in it.

const FIELD = /"([^"]*(?:""[^"]*)*)"|[^,\r\n]+/g;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

// Where the list separator is a semicolon, a spreadsheet misses the quotes of all fields but the
// first, and starts a new cell after a semicolon or a line break in them.
const FORMULA_START = /^(?=[\s"]*[=+\-@＝＋－＠])|(?<=[;\r\n])(?="*[=+\-@])/g;

const BYTE_ORDER_MARK = '\uFEFF';

/** The parts of the file. The mark tells Excel that it is UTF-8. */
export function forSpreadsheet(csv) {
  const defused = (field, quoted = field) => (NUMBER.test(field) ? field : `"${quoted.replace(FORMULA_START, "'")}"`);
  return [BYTE_ORDER_MARK, csv.replace(FIELD, defused)];
}
