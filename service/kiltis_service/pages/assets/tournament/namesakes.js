// Who on the list has a name already.

import { getAll } from "../shared/api.js";

/** @typedef {{ id: string, name: string | null }} Entrant */

/**
 * The desk holds everyone, and can tell without the network. A phone asks.
 * @param {{ whole: boolean, path: string, view: { entrants: Entrant[] } }} live
 * @param {string} name
 * @returns {Promise<Entrant[]>}
 */
export async function namesakes({ whole, path, view }, name) {
  if (!whole) return getAll(`${path}/entrants`, "entrants", { name: [...name].slice(0, 100).join("") });
  return view.entrants.filter((entrant) => entrant.name !== null && folded(entrant.name) === folded(name));
}

/** @param {string} name */
function folded(name) {
  const plain = name.normalize("NFKD").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]/gu, "") || plain.trim();
}
