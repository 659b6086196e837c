// Closing the account, after saying all that goes with it.

import { get, request } from "../shared/api.js";
import { checkbox, nameTag } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { identity, setIdentity } from "../shared/identity.js";
import { strings } from "../shared/language.js";
import { action, toast } from "../shared/notices.js";
import { t as shared } from "../shared/strings.js";
import { t as account } from "./strings.js";

const MOST_NAMED = 5;

const t = strings({
  resigns: { en: "You resign the matches that you are playing: ", fi: "Luovutat ottelut, joita pelaat: " },
  leaves: { en: "You leave the tables that have not started: ", fi: "Poistut pöydistä, joissa peli ei ole alkanut: " },
  withdraws: { en: "You withdraw from the online tournaments that you are in: ", fi: "Keskeytät verkkoturnaukset, joissa olet mukana: " },
  hostless: {
    en: "Name a co-host first, or only the operator can run the tournaments that you host alone: ",
    fi: "Nimeä ensin toinen järjestäjä, tai vain ylläpitäjä voi jatkaa turnauksia, joita järjestät yksin: ",
  },
  decks: {
    en: "The card names of the decks that only you have uploaded are erased for good, for everyone who plays with them: ",
    fi: "Vain sinun lähettämiesi pakkojen korttien nimet poistetaan pysyvästi kaikilta, jotka pelaavat niillä: ",
  },
  keepDecks: { en: "Keep the decks' names. Only the operator can erase them later.", fi: "Säilytä pakkojen nimet. Myöhemmin ne voi poistaa vain ylläpitäjä." },
});

export async function askToErase() {
  const path = `/v1/players/${identity().id}/personal-data`;
  /** @type {Record<"running_matches" | "lobbies" | "tournaments" | "tournaments_hosted_alone" | "decks", string[]>} */
  const { running_matches: running, lobbies, tournaments, tournaments_hosted_alone: hosted, decks } = await get(path);
  /** @type {{ id: string, name: string }[]} */
  const named = await Promise.all(decks.slice(0, MOST_NAMED).map((id) => get(`/v1/decks/${id}`)));
  const deckNames = [
    named.map(({ id, name }, place) => [place > 0 && ", ", nameTag(name || id)]),
    decks.length > MOST_NAMED && ` (+${decks.length - MOST_NAMED})`,
  ];
  /** @type {(words: string, ids: string[]) => Node | false} */
  const counted = (words, ids) => ids.length > 0 && h("li", words, h("strong", ids.length));

  /** @param {() => void} close */
  const form = (close) => {
    const onsubmit = action(async (/** @type {{ keep?: string }} */ { keep }) => {
      await request("DELETE", path, { query: { revoke_token: true, keep_deck_names: Boolean(keep) } });
      close();
      setIdentity(null);
      toast(account.erased);
    });
    return h(
      "form.stack",
      { onsubmit },
      h("p", account.eraseHint),
      h(
        "ul.stack.tight",
        counted(t.resigns, running),
        counted(t.leaves, lobbies),
        counted(t.withdraws, tournaments),
        counted(t.hostless, hosted),
        decks.length > 0 && h("li", t.decks, deckNames),
      ),
      decks.length > 0 && checkbox(t.keepDecks, { name: "keep" }),
      h(
        "div.row.end",
        h("button.button", { type: "button", onclick: () => close(), autofocus: true }, shared.cancel),
        h("button.button.danger", account.erase),
      ),
    );
  };
  return openDialog(`${account.erase}?`, form);
}
