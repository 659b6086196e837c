// A second tap, or a held Enter, must not act on what the first one brought under the thumb.
//
// For a while after a tap, the spot is watched. When another control comes there, or the same one with other words,
// an unseen cover takes the taps on that spot for a moment. The rest of the page works at once, and a control that
// stays as it was can be tapped as fast as one likes.

import { h } from "./dom.js";

/** How long it takes to notice that something is new. */
export const SETTLE_MS = 500;
// On a slow network the answer comes late, and an impatient thumb is still tapping.
const WATCH_MS = 3000;
// In pixels. Two taps never land on quite the same point.
const REACH = 36;
const AROUND = [-REACH / 2, 0, REACH / 2];
// A tap beside a dialog is a tap on it, and may close it.
const CONTROLS = "a[href], button, input, select, textarea, label, summary, dialog, [role=button]";
const LAST_TAP = "kiltis.tap";

/**
 * @typedef {Map<Element, string>} Controls Each with its words.
 * @typedef {{ x: number, y: number, at: number }} Tap
 */

/** Called once for a page. */
export function ignoreSecondTaps() {
  guardTaps();
  guardKeys();
}

function guardTaps() {
  /** @type {Tap & { tapped: Controls, near: Controls } | null} */
  let spot = null;
  const cover = new Cover();
  const changes = new MutationObserver(() => {
    if (!spot || Date.now() - spot.at > WATCH_MS) return changes.disconnect();
    const { tapped, near } = spot;
    spot.near = controlsAt(spot, AROUND, cover);
    if ([...controlsAt(spot, [0], cover)].some(([control]) => isAmong(tapped, control))) return;
    if ([...spot.near].some(([control]) => !isAmong(near, control))) cover.put(spot);
  });
  /** @param {Tap} tap */
  const watch = (tap) => {
    spot = { ...tap, tapped: controlsAt(tap, [0], cover), near: controlsAt(tap, AROUND, cover) };
    changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  };
  /** @param {MouseEvent} event */
  const onPress = ({ clientX: x, clientY: y }) => {
    // The change may come while the thumb is down for the second time.
    if (spot && Date.now() - spot.at <= WATCH_MS && Math.hypot(x - spot.x, y - spot.y) <= REACH) watch({ x, y, at: Date.now() });
    else spot = null;
  };
  addEventListener("pointerdown", onPress, true);
  // A click that comes from the keyboard has no count, and no place.
  addEventListener("click", ({ detail, clientX, clientY }) => detail > 0 && watch({ x: clientX, y: clientY, at: Date.now() }), true);

  // The tap may have led to another page.
  try {
    const tap = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "null");
    sessionStorage.removeItem(LAST_TAP);
    if (tap) watch(tap);
    addEventListener("pagehide", () => spot && sessionStorage.setItem(LAST_TAP, JSON.stringify(spot, ["x", "y", "at"])));
  } catch {
    // Where storage is barred, each page guards its own taps.
  }
}

function guardKeys() {
  /** @type {{ focused: Controls, all: Controls, at: number } | null} The last Enter or space, if nothing was done since. */
  let press = null;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, repeat, target } = event;
    if (!(target instanceof Element) || !(key === "Enter" || (key === " " && target.matches("button, summary, [role=button]")))) {
      press = null;
      return;
    }
    const hasty = press && Date.now() - press.at < SETTLE_MS && target.matches(CONTROLS) && !isAmong(press.all, target);
    if (repeat ? !(press && isAmong(press.focused, target)) : hasty) {
      event.preventDefault();
      event.stopPropagation();
    } else if (!repeat) press = { focused: withWords([target]), all: withWords([...document.querySelectorAll(CONTROLS)]), at: Date.now() };
  };
  addEventListener("keydown", onKey, true);
  for (const type of ["pointerdown", "input"]) addEventListener(type, () => (press = null), true);
}

class Cover {
  // Taking the press keeps focus where it is, and keeps a phone from passing the tap to the nearest button.
  element = h("div.tap-cover", { popover: "manual", onmousedown: (/** @type {Event} */ event) => event.preventDefault() });
  #timer = 0;

  /** @param {Tap} tap */
  put({ x, y }) {
    const size = `${2 * REACH}px`;
    const place = { position: "fixed", inset: `${y - REACH}px auto auto ${x - REACH}px`, width: size, height: size, zIndex: 50 };
    Object.assign(this.element.style, place, { margin: 0, padding: 0, border: 0, opacity: 0, touchAction: "manipulation" });
    // Nothing outside an open dialog can be tapped, and only a popover lies over one.
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(this.element);
    this.element.showPopover?.();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.remove(), SETTLE_MS);
  }
}

/**
 * @param {Tap} tap
 * @param {number[]} offsets
 * @param {Cover} cover
 */
function controlsAt({ x, y }, offsets, cover) {
  const topmost = offsets.flatMap((dx) => offsets.map((dy) => document.elementsFromPoint(x + dx, y + dy).find((each) => each !== cover.element)));
  // A tap on a card enlarges it.
  return withWords(topmost.flatMap((element) => element?.closest(CONTROLS) ?? element?.closest(".card") ?? []));
}

/**
 * @param {Element[]} controls
 * @returns {Controls}
 */
function withWords(controls) {
  return new Map(controls.map((control) => [control, wordsOf(control)]));
}

/**
 * @param {Controls} controls
 * @param {Element} control
 */
function isAmong(controls, control) {
  return controls.get(control) === wordsOf(control);
}

/** @param {Element} control */
function wordsOf(control) {
  return control.getAttribute("aria-label") ?? control.textContent ?? "";
}
