// Before somebody is entered under a name that is on the list already. Most often it is the same person.

import { nameTag } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";
import { t as shared } from "../shared/strings.js";
import { nameOf, statusOf } from "./names.js";
import { button } from "./pieces.js";

/**
 * @typedef {{ id: string, name: string | null, status: string, disqualified: boolean, player: string | null }} Listed
 * @typedef {{ advice: string, label?: string, take?: () => unknown }} WayOut What to do if it is the same person.
 */

const t = strings({
  title: { en: "That name is on the list already", fi: "Nimi on jo listalla" },
  tellApart: {
    en: "Namesakes are easier to tell apart at the tables if one adds an initial or a nickname.",
    fi: "Kaimat erottuvat pöytäjaossa paremmin, jos toinen lisää nimikirjaimen tai lempinimen.",
  },
  goOn: { en: "Go on as a namesake", fi: "Jatka kaimana" },
});

/**
 * Asks, if anybody is `listed`. Resolves with "new" to go on, "same" once a way out has been taken, or null to go back.
 *
 * @param {Listed[]} listed
 * @param {(entrant: Listed) => WayOut} wayOut
 * @returns {Promise<"new" | "same" | null>}
 */
export async function whoIsMeant(listed, wayOut) {
  if (listed.length === 0) return "new";
  const answer = await openDialog(t.title, (/** @type {(answer?: unknown) => void} */ close) => [
    h(
      "ul.list",
      listed.map((entrant) => row(entrant, wayOut(entrant), close)),
    ),
    h(
      "div.row.end",
      button(shared.cancel, () => close()),
      button(t.goOn, () => close("new")),
    ),
    h("small.hint", t.tellApart),
  ]);
  if (typeof answer !== "function") return answer;
  await answer();
  return "same";
}

/**
 * @param {Listed} entrant
 * @param {WayOut} wayOut
 * @param {(answer: unknown) => void} close
 */
function row(entrant, { advice, label, take }, close) {
  return h(
    "li.stack.tight",
    h("p", h("strong", nameTag(nameOf(entrant))), " ", entrant.status !== "active" && h("span.badge", statusOf(entrant))),
    h("p", advice),
    label && button(label, () => close(take), { look: "primary" }),
  );
}
