// An event as the service tells it, with its times as this device's clock shows them.

import { dateTime, timeOfDay } from "../shared/format.js";
import { t } from "./strings.js";

/** @param {{ text: string | null, at: string, data: { deadline?: string | null, until?: string | null } }} line */
export function wordsOf({ text, at, data }) {
  const moment = data.deadline ?? data.until;
  if (!text || !moment) return text ?? t.untold;
  const sameDay = new Date(moment).toDateString() === new Date(at).toDateString();
  return text.replace(`${moment.slice(0, 10)} ${moment.slice(11, 19)} UTC`, sameDay ? timeOfDay(moment) : dateTime(moment));
}
