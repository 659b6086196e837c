// A round's audit entries as sentences: what was done, whether it counted, and how near the deadline it came.

import { seatName } from "../board/seats.js";
import { wordsOf } from "../board/told.js";
import { h } from "../shared/dom.js";
import { number, timeOfDay } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { explainCode } from "../shared/problems.js";
import { signedOrNot } from "./signatures.js";

/** What somebody tried to do, by the command's name in the audit log. */
export const ATTEMPTS = strings({
  join: { en: "take a seat", fi: "istua pöytään" },
  leave: { en: "leave the table", fi: "nousta pöydästä" },
  decline: { en: "decline a seat", fi: "kieltäytyä paikasta" },
  unseat: { en: "free a seat", fi: "vapauttaa paikan" },
  add_bot: { en: "add a bot", fi: "lisätä botin" },
  move: { en: "move", fi: "tehdä siirron" },
  resign: { en: "resign", fi: "luovuttaa" },
  return: { en: "come back", fi: "palata pöytään" },
  call_time: { en: "call time", fi: "käynnistää kellon" },
  pause: { en: "pause the match", fi: "aloittaa tauon" },
  resume: { en: "end a pause", fi: "lopettaa tauon" },
  abort: { en: "call off the match", fi: "perua ottelun" },
  open_dispute: { en: "open a dispute", fi: "jättää protestin" },
  add_statement: { en: "add a statement", fi: "antaa lausunnon" },
  rule: { en: "make a ruling", fi: "tehdä ratkaisun" },
});

const t = strings({
  operator: { en: "The operator", fi: "Ylläpitäjä" },
  host: { en: "The host", fi: "Isäntä" },
  someone: { en: "Somebody with no seat", fi: "Joku pöydän ulkopuolinen" },
  inTime: { en: "The move came with %\u00a0s to spare.", fi: "Aikaa jäi %\u00a0s." },
  justLate: {
    en: "The move came %\u00a0s after the deadline, but before the clock had acted, so it counted.",
    fi: "Siirto tuli %\u00a0s myöhässä mutta ennen oletussiirtoa, joten se jäi voimaan.",
  },
  noMove: { en: "No move had come by the deadline (%).", fi: "Siirtoa ei tullut määräaikaan (%) mennessä." },
  tried: { en: " tried to %", fi: " yritti %" },
  tooLate: {
    en: "It came %\u00a0s after the deadline and did not count: the default move had been made.",
    fi: "Se tuli %\u00a0s myöhässä eikä jäänyt voimaan: oletussiirto oli jo tehty.",
  },
  tooEarly: { en: "It did not count: that move had not been asked for yet.", fi: "Se ei jäänyt voimaan: siirtoa ei ollut vielä pyydetty." },
  answeredBy: {
    en: {
      player: "It did not count: they had moved already, and a move is final.",
      stand_in: "It did not count: a stand-in had moved for them.",
    },
    fi: {
      player: "Se ei jäänyt voimaan: hän oli jo tehnyt siirtonsa, eikä sitä voi muuttaa.",
      stand_in: "Se ei jäänyt voimaan: sijainen oli jo tehnyt siirron.",
    },
  },
  refused: { en: "It was refused: ", fi: "Pyyntö torjuttiin: " },
  lookedAtAll: { en: "The operator looked at the match's secrets.", fi: "Ylläpitäjä katsoi ottelun salaisia tietoja." },
  lookedAt: { en: "The operator looked at the secrets of this seat: ", fi: "Ylläpitäjä katsoi tämän paikan salaisia tietoja: " },
  cutOff: { en: " was refused % times. Later refusals are not kept.", fi: " torjuttiin % kertaa. Myöhempiä torjuntoja ei kirjata." },
});

/**
 * @param {any} match
 * @param {{ lines: any[] }} round
 * @param {any[]} audit
 */
export function auditLines(match, round, audit) {
  /** @param {any} entry */
  const sentences = (entry) => {
    if (entry.kind === "accepted") return [wordsOf(round.lines.find(({ seq }) => seq === entry.seq)), signedOrNot(entry), " ", timing(entry)];
    if (entry.kind === "refused") return [who(match, entry), attempt(entry), " ", whyRefused(entry, audit)];
    if (entry.kind === "look") return entry.seat === null ? t.lookedAtAll : [t.lookedAt, seatName(match.seats[entry.seat]), "."];
    return [who(match, entry), t.cutOff.replace("%", entry.limit)];
  };
  return audit.map((entry) => h("li", { class: entry.kind === "refused" && "refused" }, h("span.seq", timeOfDay(entry.at)), sentences(entry)));
}

/**
 * @param {any} match
 * @param {{ seat: number | null, actor: string | null }} entry
 */
function who({ seats, host }, { seat, actor }) {
  if (seat !== null) return seatName(seats[seat]);
  return actor === "operator" ? t.operator : actor && actor === host ? t.host : t.someone;
}

/** @param {{ command: string, by: string, at: string, deadline: string | null }} entry */
function timing({ command, by, at, deadline }) {
  if (command !== "move" || !deadline) return null;
  if (by === "clock") return t.noMove.replace("%", timeOfDay(deadline));
  return by === "player" && (Date.parse(at) > Date.parse(deadline) ? t.justLate : t.inTime).replace("%", secondsBetween(at, deadline));
}

/** @param {{ command: string, choices_text: string | null }} entry */
function attempt({ command, choices_text: choices }) {
  return [t.tried.replace("%", ATTEMPTS[command]), choices && [": ", h("bdi", choices)], "."];
}

/**
 * @param {any} entry
 * @param {any[]} audit
 */
function whyRefused({ code, seq, seat, prompt, at, prompt_deadline: deadline }, audit) {
  const counted = code === "stale_prompt" && audit.find((each) => each.kind === "accepted" && each.seat === seat && each.data.prompt === prompt);
  if (counted?.seq > seq) return t.tooEarly;
  if (counted?.by === "clock") return t.tooLate.replace("%", secondsBetween(at, deadline));
  return t.answeredBy[counted?.by] ?? [t.refused, h("q", explainCode(code))];
}

/**
 * @param {string} one
 * @param {string} other
 */
function secondsBetween(one, other) {
  const seconds = Math.abs(Date.parse(one) - Date.parse(other)) / 1000;
  return number(seconds, seconds < 0.1 ? 3 : 1);
}
