// The moves that the service has taken from this tab, as they were sent.

import { recallInTab, rememberInTab } from "../shared/storage.js";

/** @typedef {{ seat: number, prompt: number, choices: string[] }} SentMove */

/** @type {(matchId: string) => SentMove[]} */
export const sentMoves = (matchId) => recallInTab(`sent.${matchId}`) ?? [];

/** @type {(match: { id: string, you: number }, move: { prompt: number, choices: string[] }) => void} */
export function noteSent({ id, you }, { prompt, choices }) {
  rememberInTab(`sent.${id}`, [...sentMoves(id), { seat: you, prompt, choices }]);
}
