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
  moved: { en: "Your table has changed", fi: "Pöytäsi on vaihtunut" },
  seatsChanged: { en: "The seating has changed", fi: "Pöytäjako on muuttunut" },
  undone: { en: "A round has been taken back", fi: "Kierros on peruttu" },
  undoneHint: { en: "Its results do not count.", fi: "Sen tuloksia ei lasketa." },
  reopened: { en: "The tournament has been reopened", fi: "Turnaus on avattu uudelleen" },
  proposed: { en: "Is your table's result right?", fi: "Onko pöytäsi tulos oikein?" },
  ownRejected: { en: "Your table's result has been rejected", fi: "Pöytäsi tulos on kiistetty" },
  rejected: { en: "A player has rejected a result", fi: "Pelaaja on kiistänyt tuloksen" },
  confirmed: { en: "Your table's result has been confirmed", fi: "Pöytäsi tulos on vahvistettu" },
  entered: { en: "Your table's result has been entered", fi: "Pöytäsi tulos on kirjattu" },
  voided: { en: "Your table has been voided", fi: "Pöytäsi on mitätöity" },
  corrected: {
    en: { adjusted: "An official has entered your match's result", void: "An official has voided your match" },
    fi: { adjusted: "Toimitsija on kirjannut ottelusi tuloksen", void: "Toimitsija on mitätöinyt ottelusi" },
  },
  check: { en: "Check it", fi: "Tarkista" },
  see: { en: "See it", fi: "Katso" },
  toDesk: { en: "Go to the desk", fi: "Siirry kirjaamaan" },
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
