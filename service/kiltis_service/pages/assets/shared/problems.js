// Refusals in words for people.

import { ApiError } from "./api.js";
import { REFUSALS } from "./refusals.js";
import { isDamage } from "./repair.js";

/** A code from a newer service than this page gets general words. */
export function explainCode(code, params = {}) {
  const words = REFUSALS[code] ?? REFUSALS.unknown;
  return typeof words === "function" ? words(params) : words;
}

/** For a part that a page can do without. */
export function unlessDamaged(error) {
  if (!isDamage(error)) throw error;
}

export function explain(error) {
  if (error instanceof ApiError) return explainCode(error.code, error.params);
  console.error(error);
  return REFUSALS.bug;
}
