// What this device can prove: the player's public key, and what it saw of each match.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { strings } from "../shared/language.js";
import { action } from "../shared/notices.js";
import { forgetReceipts, matchesWithReceipts } from "../shared/receipts.js";
import { copyText, saveFile } from "../shared/sharing.js";
import { ownPublicKey } from "../shared/signing.js";
import { allReceiptsOf, forgetTournamentReceipts, isTournament } from "../shared/tournament-receipts.js";
import { forgetWitnessed, witnessed, witnessedMatches } from "../shared/witness.js";

const t = strings({
  title: { en: "Your signing key on this device", fi: "Allekirjoitusavaimesi tällä laitteella" },
  hint: {
    en: "It signs your moves in the matches that you join here. This is its public half. Keep a copy: with it, this option shows any move that was made up in your name.",
    fi: "Se allekirjoittaa siirtosi otteluissa, joihin liityt tällä laitteella. Tämä on sen julkinen puolisko. Ota se talteen: sen avulla tämä valitsin paljastaa nimissäsi keksityt siirrot.",
  },
  plainHttp: {
    en: "Browsers sign only over HTTPS, so your moves here go unsigned. They count all the same, and get receipts.",
    fi: "Selaimet allekirjoittavat vain HTTPS-yhteydellä, joten siirtojasi ei täällä allekirjoiteta. Ne ovat silti voimassa, ja niistä saa kuitin.",
  },
  noKey: {
    en: "This browser cannot make or keep a key, so your moves go unsigned. They count all the same, and get receipts.",
    fi: "Tämä selain ei pysty luomaan tai säilyttämään avainta, joten siirtojasi ei allekirjoiteta. Ne ovat silti voimassa, ja niistä saa kuitin.",
  },
  copyKey: { en: "Copy the key", fi: "Kopioi avain" },
  saveSeen: { en: "Download the commitments", fi: "Lataa sitoumukset" },
  seenHint: {
    en: "A commitment is the service's promise of a match's dice. That file has each one as this device first saw it, with your entropy and key.",
    fi: "Sitoumus on palvelimen lupaus ottelun nopista. Tiedostossa on jokainen sellaisena kuin tämä laite sen ensin näki, sekä satunnaislukusi ja avaimesi.",
  },
  tournaments: { en: "Tournaments: %.", fi: "Turnauksia: %." },
  dockets: { en: "Disputed matches: %.", fi: "Protestoituja otteluita: %." },
});

/** @type {Map<string, string | null | undefined>} By player: null if there is no key, and undefined until that is known. */
const publicKeys = new Map();

/**
 * @param {string} player The signed-in one.
 * @param {() => void} redraw
 */
export function keyPanel(player, redraw) {
  if (!publicKeys.has(player)) {
    publicKeys.set(player, undefined);
    ownPublicKey().then((key) => {
      publicKeys.set(player, key ?? null);
      redraw();
    });
  }
  const key = publicKeys.get(player);
  const shown = key && [
    h("p", t.hint),
    h("pre", `kiltis verify … --player-key ${key}`),
    h("div.row", h("button.button", { onclick: () => copyText(key) }, icon("copy"), t.copyKey)),
  ];
  return h("section.panel", { key: "key", "aria-label": t.title }, h("h2", t.title), key === null ? h("p", crypto.subtle ? t.noKey : t.plainHttp) : shown);
}

/** How many matches have receipts here, and words for the rest. */
export function receiptCounts() {
  /** @type {string[]} */
  const streams = matchesWithReceipts();
  const [tournaments, dockets] = [streams.filter(isTournament).length, streams.filter((id) => id.startsWith("d_")).length];
  const others = [tournaments > 0 && t.tournaments.replace("%", tournaments), dockets > 0 && t.dockets.replace("%", dockets)];
  return { matches: streams.length - tournaments - dockets, others: others.filter(Boolean).join(" ") };
}

/** A JSON list of nothing but receipts, as `kiltis verify --receipt` takes it. */
export async function saveAllReceipts() {
  saveFile("kiltis-receipts.json", (await Promise.all(matchesWithReceipts().map(allReceiptsOf))).flat());
}

export function commitmentsOffer() {
  const matches = witnessedMatches();
  const line = (/** @type {string} */ match) => {
    const { commitment, entropy, publicKey, serverKeys } = witnessed(match);
    return { match, commitment, entropy, player_key: publicKey, server_keys: serverKeys };
  };
  const save = action(() => saveFile("kiltis-commitments.json", matches.map(line)));
  return matches.length > 0 && [h("p", t.seenHint), h("div.row", h("button.button", { onclick: save }, icon("download"), t.saveSeen))];
}

/** The key stays: seats in running matches need it. */
export async function forgetAll() {
  matchesWithReceipts().forEach(forgetReceipts);
  witnessedMatches().forEach(forgetWitnessed);
  await forgetTournamentReceipts();
}
