// JSON that every parser reads the same way. JSON.parse alone lets a repeated key pass, and takes only one value.

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
// A string, with its colon if it is a key; a bracket; or the quote of a string that never ends.
const TOKEN = new RegExp(`(${STRING.source})(\\s*:)?|[{}[\\]"]`, "g");
const DEEPEST = 200;

export class BadJson extends Error {
  /** @param {"notJson" | "cutOff" | "keyTwice"} slip */
  constructor(slip) {
    super(slip);
    this.slip = slip;
  }
}

/**
 * Every object or list in the text, one after another.
 * @param {string} text
 * @returns {any[]}
 */
export function jsonValues(text) {
  const values = [];
  /** The keys met in each bracket that is still open. @type {Set<string>[]} */
  const open = [];
  let start = 0;
  if (!/^\s*[{[]/.test(text)) throw new BadJson("notJson");
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    if (token === "{" || token === "[") open.push(new Set());
    else if (open.length === 0) throw new BadJson("notJson");
    else if (token === '"') throw new BadJson("cutOff");
    else if (colon) noteKey(open[open.length - 1], parsed(string));
    else if (!string) open.pop();
    if (open.length > DEEPEST) throw new BadJson("notJson");
    if (open.length > 0) continue;
    // Trimming also takes the byte-order mark between files that were joined.
    values.push(parsed(text.slice(start, index + 1).trim()));
    start = index + 1;
  }
  if (open.length > 0) throw new BadJson("cutOff");
  if (text.slice(start).trim()) throw new BadJson("notJson");
  return values;
}

/**
 * A body or a deck, which has one spelling only.
 * @param {string} text
 */
export function parseStrictly(text) {
  const [value, ...more] = jsonValues(text);
  const plainString = (/** @type {string} */ string) => JSON.stringify(parsed(string)) === string && !/\p{Surrogate}/u.test(parsed(string));
  const plainWord = (/** @type {string} */ word) => /^(true|false|null)$/.test(word) || (Number.isSafeInteger(Number(word)) && String(Number(word)) === word);
  const words = text.replace(STRING, ",").match(/[^{}[\],:]+/g) ?? [];
  if (more.length > 0 || !words.every(plainWord) || !(text.match(STRING) ?? []).every(plainString)) throw new BadJson("notJson");
  return value;
}

/** @type {(keys: Set<string>, key: string) => void} */
function noteKey(keys, key) {
  if (keys.has(key)) throw new BadJson("keyTwice");
  keys.add(key);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadJson("notJson");
  }
}
