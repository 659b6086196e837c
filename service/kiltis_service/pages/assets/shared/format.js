// Numbers, times and lists as the reader's language writes them.

import { locale } from "./language.js";

export { GAME_NAMES } from "../games/names.js";

export function number(value, decimals = 3) {
  return value.toLocaleString(locale, { maximumFractionDigits: decimals }).replace("-", "−");
}

export function signed(value) {
  return (value > 0 ? "+" : "") + number(value);
}

export function counted(count, one, many) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function listed(texts) {
  return new Intl.ListFormat(locale).format(texts);
}

export function dateTime(time) {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString(locale);
}

/** An id that has no translation, such as `target_score`, as "Target score". */
export function inWords(id) {
  return id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}
