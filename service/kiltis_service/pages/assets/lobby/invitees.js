// The part of the form for a new table that keeps seats for named players.

import { get } from "../shared/api.js";
import { checkbox, field, nameTag } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { identity } from "../shared/identity.js";
import { explainCodes } from "../shared/problems.js";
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

explainCodes({
  unknown_player: {
    en: "No player has that id. Each finds their own on their account page.",
    fi: "Tällä id:llä ei ole pelaajaa. Kukin näkee oman id:nsä omalla tilisivullaan.",
  },
  too_many_invited: {
    en: "The table has too few seats for you and everyone invited. Add seats, or invite fewer.",
    fi: "Pöydässä ei ole paikkoja sinulle ja kaikille kutsutuille. Lisää paikkoja tai kutsu harvempi.",
  },
});
