import { strings } from "../shared/language.js";

/** @typedef {{ round: number, table: number }} Fixture */

export const t = strings({
  news: { en: "News for you", fi: "Ilmoitukset" },
  dismiss: { en: "Dismiss", fi: "Ohita" },
  more: { en: (/** @type {number} */ count) => `Show ${count} more`, fi: (/** @type {number} */ count) => `Näytä ${count} lisää` },
  invitation: { en: "An invitation", fi: "Kutsu peliin" },
  invites: {
    en: (/** @type {Node} */ host, /** @type {string} */ game) => [host, ` keeps a seat for you: ${game}`],
    fi: (/** @type {Node} */ host, /** @type {string} */ game) => [host, ` varasi sinulle paikan: ${game}`],
  },
  rematch: { en: "A rematch?", fi: "Revanssi?" },
  asksAgain: {
    en: (/** @type {Node} */ host, /** @type {string} */ game) => [host, ` wants to play again: ${game}`],
    fi: (/** @type {Node} */ host, /** @type {string} */ game) => [host, ` haluaa pelata uudestaan: ${game}`],
  },
  operator: { en: "The operator", fi: "Ylläpitäjä" },
  join: { en: "Join", fi: "Liity" },
  decline: { en: "Decline", fi: "Kieltäydy" },
  nextRound: { en: "Your next round has started", fi: "Seuraava kierroksesi on alkanut" },
  final: { en: "The final", fi: "Finaali" },
  fixture: {
    en: (/** @type {Fixture} */ { round, table }) => `Round ${round}, table ${table}`,
    fi: (/** @type {Fixture} */ { round, table }) => `Kierros ${round}, pöytä ${table}`,
  },
  toTable: { en: (/** @type {number} */ table) => `Go to table ${table}`, fi: (/** @type {number} */ table) => `Siirry pöytään ${table}` },
  joinTable: { en: (/** @type {number} */ table) => `Join table ${table}`, fi: (/** @type {number} */ table) => `Liity pöytään ${table}` },
  started: { en: "Your match has started", fi: "Ottelusi on alkanut" },
  away: { en: "You are away, and a stand-in plays for you", fi: "Olet poissa, ja sijainen pelaa puolestasi" },
  timeCalled: { en: "Time has been called on your move", fi: "Siirtoasi odotetaan, ja kello käy" },
  toOwnTable: { en: "Go and play", fi: "Siirry pelaamaan" },
  disputeTitles: {
    en: { opened: "A dispute has been opened", said: "A statement has been added to a dispute", ruled: "A referee has ruled" },
    fi: { opened: "Ottelusta on jätetty protesti", said: "Protestiin on lisätty lausunto", ruled: "Tuomari on ratkaissut protestin" },
  },
  verdicts: {
    en: { stands: "The result stands as played.", adjusted: "The result is adjusted.", void: "The match is void." },
    fi: { stands: "Pelattu tulos on voimassa.", adjusted: "Tulosta on oikaistu.", void: "Ottelu on mitätöity." },
  },
  read: { en: "Read it", fi: "Lue" },
  signedOut: { en: "This device has been signed out", fi: "Tämä laite on kirjattu ulos" },
  signedOutHint: { en: "Its token was revoked or replaced.", fi: "Sen tunnus on mitätöity tai vaihdettu." },
  signInAgain: { en: "Sign in again", fi: "Kirjaudu uudelleen" },
});
