// Walking away and coming back, and calling time at a table with no clock.

import { countdown, secondsUntil } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { strings } from "../shared/language.js";
import { action, toast } from "../shared/notices.js";
import { t as shared } from "../shared/strings.js";

/** @typedef {{ match: any, ended: boolean, send: (command: object) => Promise<unknown> }} Live */

// Until then the others are only thinking, and a countdown would hurry them.
const OFFER_SECONDS = 240;

const t = strings({
  youAreAway: { en: "You are away.", fi: "Olet poissa pelistä." },
  awayHint: {
    en: "Your time ran out, so a stand-in plays for you. You rank last unless you come back before the end.",
    fi: "Aikasi loppui, joten sijainen pelaa puolestasi. Jäät viimeiseksi, ellet palaa ennen loppua.",
  },
  comeBack: { en: "I am back", fi: "Olen takaisin" },
  youAreBack: { en: "Welcome back. You play from the next move on.", fi: "Tervetuloa takaisin. Pelaat seuraavasta siirrosta alkaen." },
  isAway: { en: " is away, and is not waited for any more.", fi: " on poissa, eikä häntä enää odoteta." },
  isBack: { en: " is back.", fi: " palasi pöytään." },
  callTime: { en: "Call time", fi: "Käynnistä kello" },
  callHint: { en: "Tired of waiting? Give the others five more minutes.", fi: "Kyllästyitkö odottamaan? Anna muille vielä viisi minuuttia." },
  callIn: { en: "If nobody moves, you can call time in ", fi: "Jos mitään ei tapahdu, voit käynnistää kellon: " },
  calledOnYou: { en: "Time has been called. Make your move in ", fi: "Kello käy. Tee siirtosi, aikaa on " },
  called: { en: "Time has been called. The default move is made in ", fi: "Kello käy. Oletussiirtoon on aikaa " },
  ruleOnce: { en: "Miss a clock, and a stand-in plays until you return", fi: "Jos aikasi loppuu, sijainen pelaa, kunnes palaat" },
  rule: {
    en: "Miss % clocks in a row, and a stand-in plays until you return",
    fi: "Jos aikasi loppuu % kertaa peräkkäin, sijainen pelaa, kunnes palaat",
  },
  callRule: { en: "After five minutes of waiting you can call time", fi: "Viiden minuutin odotuksen jälkeen voit käynnistää kellon" },
});

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {Live} live
 * @param {() => void} redraw
 */
export function attendanceNotice(live, redraw) {
  const { match } = live;
  clearTimeout(timer);
  if (live.ended || !match.state) return null;
  if (match.seats[match.you]?.away) {
    const back = h("button.button.primary", { onclick: action(() => live.send({ type: "return" })) }, t.comeBack);
    return notice("away", h("p", h("strong", t.youAreAway), " ", t.awayHint), back);
  }
  if (match.deadline && !match.move_seconds) return notice("called", h("p", match.prompt ? t.calledOnYou : t.called, countdown(match.deadline)));
  if (!match.call_time_at) return null;
  const left = secondsUntil(match.call_time_at);
  if (left > 0) {
    timer = setTimeout(redraw, 1000 * (left > OFFER_SECONDS ? left - OFFER_SECONDS : left));
    return left <= OFFER_SECONDS && notice("soon", h("p", t.callIn, countdown(match.call_time_at)));
  }
  return notice("call", h("p", t.callHint), h("button.button", { onclick: action(() => live.send({ type: "call_time" })) }, icon("clock"), t.callTime));
}

/**
 * @param {{ match: any }} live
 * @param {{ type: string, data: { seat: number } }} event
 */
export function tellAttendance({ match }, { type, data }) {
  const [seat, own] = [match.seats[data.seat], data.seat === match.you];
  const name = seat?.name ?? shared.nameless;
  if (type === "seat_returned") toast(own ? t.youAreBack : name + t.isBack);
  if (type === "seat_away" && !own) toast(name + t.isAway);
  // The way back is at the top of the page.
  if (own ? type === "seat_away" : type === "time_called" && match.prompt) scrollTo({ top: 0 });
}

/** @param {{ away_after: number | null, move_seconds: number | null }} match */
export function attendanceRules({ away_after: most, move_seconds: seconds }) {
  if (!most) return [];
  return [...(seconds ? [] : [t.callRule]), most === 1 ? t.ruleOnce : t.rule.replace("%", most)];
}

/**
 * @param {string} kind
 * @param {...Node} content
 */
function notice(kind, ...content) {
  return h("div.notice.row.between.attendance", { key: kind, class: kind === "away" && "bad", role: ["away", "called"].includes(kind) && "alert" }, content);
}
