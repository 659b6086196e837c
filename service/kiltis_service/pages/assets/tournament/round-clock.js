// What is left of a round's time limit, worded the same on phones, the desk and the wall.

import { duration, secondsUntil } from "../shared/clock.js";
import { h, render } from "../shared/dom.js";
import { strings } from "../shared/language.js";

const URGENT_SECONDS = 60;

const t = strings({
  left: { en: "Time left", fi: "Aikaa jäljellä" },
  stopped: { en: "Clock stopped", fi: "Kello seis" },
  up: { en: "Time is up", fi: "Aika on täynnä" },
});

/**
 * A `.round-clock` that keeps itself up to date, or null when the round has no limit running.
 *
 * @param {{ ends_at?: string | null, seconds_left?: number | null } | null | undefined} round
 * @returns {HTMLElement | null}
 */
export function roundClock(round) {
  const [endsAt, stoppedAt] = [round?.ends_at, round?.seconds_left];
  if (endsAt) return h("span.round-clock", { role: "timer", "data-ends-at": endsAt }, face(t.left, secondsUntil(endsAt)));
  if (typeof stoppedAt === "number") return h("span.round-clock", { role: "timer" }, face(t.stopped, Math.ceil(stoppedAt)));
  return null;
}

/**
 * @param {string} label
 * @param {number} seconds
 */
function face(label, seconds) {
  if (seconds <= 0) return h("span.countdown", { "data-urgent": true, "data-up": true }, t.up);
  return [h("small", label), " ", h("span.countdown", { "data-urgent": seconds <= URGENT_SECONDS }, duration(seconds))];
}

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-ends-at]")) render(clock, face(t.left, secondsUntil(clock.getAttribute("data-ends-at"))));
}, 250);
