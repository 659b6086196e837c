// Claiming a place with a typed code, which does not tell whose place it is until it has been accepted.

import { request } from "../shared/api.js";
import { identity, setIdentity } from "../shared/identity.js";
import { signUp } from "../shared/sign-up.js";
import { recall, remember } from "../shared/storage.js";

/**
 * A newcomer's account gets the name on the host's list, as with a scanned code. The leaderboard shows it.
 *
 * @param {{ send: (command: object) => Promise<{ you: { entrant: string }, entrants: { id: string, name: string | null }[] }> }} live
 * @param {string} invite
 */
export async function claimTyped(live, invite) {
  // Remembered, because the first code may be mistyped.
  if (!identity()) remember("unnamed", (await signUp("")).name);
  const { you, entrants } = await live.send({ type: "claim", invite });
  const name = entrants.find(({ id }) => id === you.entrant)?.name;
  if (!name || recall("unnamed") !== identity().name) return;
  await request("PATCH", "/v1/me", { body: { name }, tries: 3 });
  remember("unnamed", null);
  setIdentity({ ...identity(), name });
}
