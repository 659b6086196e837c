// A typed code does not tell whose place it is until it has been accepted, so a newcomer is named afterwards.

import { request } from "../shared/api.js";
import { identity, setIdentity } from "../shared/identity.js";
import { signUp } from "../shared/sign-up.js";
import { recall, remember } from "../shared/storage.js";

/** Remembered, because the first code may be mistyped, and the next one typed or scanned. */
export async function signUpUnnamed() {
  remember("unnamed", (await signUp("")).name);
}

/**
 * Gives an unnamed account the name on the host's list. The leaderboard shows it.
 *
 * @param {{ you: { entrant: string }, entrants: { id: string, name: string | null }[] }} tournament
 */
export async function takeListedName({ you, entrants }) {
  const name = entrants.find(({ id }) => id === you.entrant)?.name;
  if (!name || recall("unnamed") !== identity().name) return;
  await request("PATCH", "/v1/me", { body: { name }, tries: 3 });
  remember("unnamed", null);
  setIdentity({ ...identity(), name });
}
