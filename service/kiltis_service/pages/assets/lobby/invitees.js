// The part of the form for a new table that keeps seats for named players.

import { get } from "../shared/api.js";
import { checkbox, field, nameTag } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { identity } from "../shared/identity.js";
import { t } from "./strings.js";

const PREFIX = "invite.";
const MOST_OFFERED = 12;

export function inviteeFields() {
  const known = h("div");
  acquaintances().then(
    (people) =>
      render(
        known,
        people.map(([id, name]) => checkbox(nameTag(name), { name: PREFIX + id })),
      ),
    // Ids can still be pasted.
    () => {},
  );
  const ids = h("input", { name: "invite", autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  return h("details", h("summary", t.keepSeats), h("div.stack.tight", known, field(t.playerIds, ids, t.playerIdsHint)));
}

/** @param {Record<string, string>} form */
export function inviteesIn(form) {
  const ticked = Object.keys(form).flatMap((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
  const pasted = form.invite.split(/[\s,;]+/).filter(Boolean);
  return [...new Set([...ticked, ...pasted])].filter((id) => id !== identity()?.id);
}

/** @returns {Promise<[string, string][]>} Ids and names, from the latest table first. */
async function acquaintances() {
  const me = identity();
  if (!me || me.operator) return [];
  /** @type {{ matches: { seats: { player: string | null, name: string | null }[] }[] }} */
  const { matches } = await get("/v1/matches", { player: me.id, limit: 100 });
  const people = new Map();
  for (const { player, name } of matches.flatMap(({ seats }) => seats)) if (player && name && player !== me.id) people.set(player, name);
  return [...people].slice(0, MOST_OFFERED);
}
