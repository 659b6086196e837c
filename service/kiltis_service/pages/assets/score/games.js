// What each game counts at the end: the boxes on a player's row, and how they are sent to be scored.

/** @import { Game, Player, Sheet } from "./sheet.js" */

import { hasNumbers, numbersOf } from "./sheet.js";
import { t } from "./strings.js";

/** @typedef {{ label: string, most: number }} Box */

const [FIRST_GROUPS, MOST_GROUPS, LARGEST_GROUP] = [5, 100, 1000];
const [MOST_CREDITS, MOST_MOTIVATION] = [1000, 5];

/** @type {Record<Game, { boxes: (typed: string[]) => Box[], entry: (typed: string[]) => object | null, options: (sheet: Sheet) => object }>} */
const GAMES = {
  fuksimatrikkeli: {
    // There is always an empty box for one more pile.
    boxes: (typed) =>
      Array.from({ length: Math.min(MOST_GROUPS, Math.max(FIRST_GROUPS, typed.length + 1)) }, (_, at) => ({ label: t.group(at + 1), most: LARGEST_GROUP })),
    entry: (typed) => ({ groups: typed.map(Number) }),
    options: ({ scoring }) => ({ scoring }),
  },
  insinooriksi: {
    boxes: () => [
      { label: t.credits, most: MOST_CREDITS },
      { label: t.motivation, most: MOST_MOTIVATION },
    ],
    entry: ([credits, motivation]) => (credits?.trim() && motivation?.trim() ? { credits: Number(credits), motivation: Number(motivation) } : null),
    options: () => ({}),
  },
};

export const SHEET_GAMES = /** @type {Game[]} */ (Object.keys(GAMES));

/** @param {Sheet} sheet @param {Player} player */
export function boxesOf(sheet, player) {
  const numbers = numbersOf(sheet, player);
  return GAMES[sheet.game].boxes(numbers).map((box, at) => {
    const typed = numbers[at] ?? "";
    return { ...box, typed, wrong: !/^\s*\d*\s*$/.test(typed) || Number(typed) > box.most };
  });
}

/** The player as the API takes them, or null while a number is missing or wrong. @param {Sheet} sheet @param {Player} player */
export function entryOf(sheet, player) {
  if (!hasNumbers(sheet, player) || boxesOf(sheet, player).some(({ wrong }) => wrong)) return null;
  return GAMES[sheet.game].entry(numbersOf(sheet, player));
}

/** @param {Sheet} sheet */
export function optionsOf(sheet) {
  return GAMES[sheet.game].options(sheet);
}
