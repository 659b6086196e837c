// Commands that change who sits where. Each holds only for the seating that the host was looking at.

import { strings } from "../shared/language.js";
import { complain, Objection } from "../shared/notices.js";
import { formDialog } from "../tournament/pieces.js";
import { SEATING } from "../tournament/result-outbox.js";

/**
 * @typedef {import("../tournament/live.js").LiveTournament} Live
 * @typedef {import("../tournament/results.js").Table} Table
 * @typedef {import("../tournament/results.js").Round & { byes: string[], moved: string[] }} Round
 * @typedef {{ type: string } & Record<string, unknown>} Command
 */

const t = strings({
  stillSending: {
    en: "Your last change to the seating is still on its way. Wait until it shows.",
    fi: "Edellinen muutoksesi pöytäjakoon on vielä matkalla. Odota, että se tulee näkyviin.",
  },
});

/**
 * Gives a function that sends a command about the seating as it is now.
 *
 * @param {Live} live
 */
export function onSeatingShown(live) {
  const seen = live.view.seating_version;
  return async (/** @type {Command} */ command) => {
    // The first would outdate the second, and the host might not hear of it until the network is back.
    if (live.unanswered.some((/** @type {Command} */ first) => SEATING.includes(first.type) && first.if_version === seen)) throw new Objection(t.stillSending);
    await live.send({ ...command, if_version: seen });
  };
}

/**
 * A form for such a command. If the seating changes meanwhile, it closes: what it says no longer holds.
 *
 * @param {Live} live
 * @param {{ title: string, content: unknown, verb: string }} form
 * @param {(fields: Record<string, string>) => Command} commandOf
 */
export async function seatingDialog(live, { title, content, verb }, commandOf) {
  const send = onSeatingShown(live);
  let overtaken = null;
  let closed = false;
  const submit = (/** @type {Record<string, string>} */ fields) =>
    send(commandOf(fields)).catch((error) => {
      if (closed || error.code !== "seating_changed") throw error;
      overtaken = error;
    });
  await formDialog(title, content, verb, submit);
  closed = true;
  if (overtaken) complain(overtaken);
}
