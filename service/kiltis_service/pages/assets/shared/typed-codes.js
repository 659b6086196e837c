// People type a code into the first box that they see. Its length tells which box it belongs in.

import { strings } from "./language.js";
import { toast } from "./notices.js";

/** @type {Record<number, "invite" | "signIn">} */
const KINDS = { 10: "signIn", 12: "invite", 25: "signIn" };

const t = strings({
  invite: {
    en: "That looks like a tournament's invite code. Type it on the tournament's page.",
    fi: "Tuo näyttää turnauksen kutsukoodilta. Kirjoita se turnauksen sivulle.",
  },
  signIn: {
    en: "That looks like a code for signing in. Type it on the account page, at the top right.",
    fi: "Tuo näyttää kirjautumiskoodilta. Kirjoita se tilisivulle, oikeasta yläkulmasta.",
  },
});

/**
 * True, once the person has been told where it goes, if the code is of the other kind.
 * @param {string} typed
 * @param {"invite" | "signIn"} wanted
 */
export function belongsElsewhere(typed, wanted) {
  const kind = KINDS[typed.replace(/[^\p{L}\p{N}]/gu, "").length] ?? wanted;
  if (kind !== wanted) toast(t[kind], "bad");
  return kind !== wanted;
}
