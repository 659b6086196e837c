// Ordering and finding people by name.

import { t as shared } from "../shared/strings.js";
import { t as results } from "./result-strings.js";
import { t } from "./strings.js";

// The names are mostly Finnish whatever the page's language, so Ä and Ö come last.
const collator = new Intl.Collator("fi", { numeric: true });

export function nameOf(entrant) {
  const name = entrant?.name ?? shared.nameless;
  return entrant?.namesake ? `${name} #${entrant.number}` : name;
}

/** Those whose names read the same are marked, and `nameOf` then adds their numbers. */
export function withNamesakes(entrants) {
  const look = ({ name }) => (name ?? "").normalize("NFKC").replace(/\s+/g, " ").toLowerCase();
  const counts = new Map();
  for (const name of entrants.map(look)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return entrants.map((entrant) => ({ ...entrant, namesake: counts.get(look(entrant)) > 1 }));
}

export function statusOf({ status, disqualified }) {
  return disqualified ? results.disqualified : t.entrantStatus[status];
}

export function alphabetical(entrants) {
  return [...entrants].sort((a, b) => collator.compare(nameOf(a), nameOf(b)));
}

/** Every word of the search, in any order, with or without its dots and accents. */
export function nameMatches(entrant, search) {
  const name = folded(nameOf(entrant));
  return folded(search).split(/\s+/).every((word) => name.includes(word));
}

/** Whom a search means: those who have just that name, or failing that, all whom it finds. */
export function meantBy(entrants, search) {
  const found = entrants.filter((each) => nameMatches(each, search));
  const words = (text) => text.normalize().toLowerCase().trim().split(/\s+/).sort().join(" ");
  const named = (spelling) => found.filter((each) => [nameOf(each), each.name ?? ""].some((name) => words(spelling(name)) === words(spelling(search))));
  return [named(String), named(folded)].find((some) => some.length > 0) ?? found;
}

/** Everyone in a round from A to Ö, each with their `table`, or null for a bye. */
export function seatsByName(round, entrantOf) {
  const seated = round.tables.flatMap(({ table, entrants }) => entrants.map((id) => ({ ...entrantOf(id), table })));
  return alphabetical([...seated, ...round.byes.map((id) => ({ ...entrantOf(id), table: null }))]);
}

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
