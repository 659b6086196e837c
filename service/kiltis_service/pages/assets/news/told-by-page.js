// News that the open page tells itself. Looking it up would double what a roomful of phones asks for.

/** @import { Item } from "./inbox.js" */

/** @typedef {(item: Item) => "read" | "shown" | false} Telling What is only `shown` is still news on another page. */

const LEAVING_MS = 500;

/** @type {Telling} */
let telling = () => false;
let onChange = () => {};

/** @param {Telling} now */
export function nowTelling(now) {
  telling = now;
  onChange();
}

/** @param {Item} item */
export function toldByPage(item) {
  return !document.hidden && telling(item);
}

/** @param {() => void} listener */
export function onTellingChange(listener) {
  onChange = listener;
  // A page that is being left is hidden too, for a moment.
  document.addEventListener("visibilitychange", () => setTimeout(listener, document.hidden ? LEAVING_MS : 0));
}
