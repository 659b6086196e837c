// Becoming somebody: by choosing a name, or with a token from elsewhere.

import { ApiError, post, request } from "./api.js";
import { field } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { identity, setIdentity } from "./identity.js";
import { action } from "./notices.js";
import { accountAddress } from "./states.js";
import { t } from "./strings.js";

const TRAITS = ["Reipas", "Uninen", "Utelias", "Ahkera", "Vikkelä", "Hilpeä", "Nokkela", "Sitkeä", "Rento", "Urhea"];
const BEINGS = ["Fuksi", "Kvarkki", "Fotoni", "Teekkari", "Tupsu", "Vektori", "Bosoni", "Tensori", "Munkki", "Wappu"];

const anyOf = (words) => words[Math.floor(Math.random() * words.length)];
const suggestedName = `${anyOf(TRAITS)} ${anyOf(BEINGS)}`;

/** A field called "name", filled in so that nobody has to type. */
export function nameField(props = {}) {
  const onfocus = (event) => event.currentTarget.value === suggestedName && event.currentTarget.select();
  const input = h("input", { name: "name", value: suggestedName, maxlength: 100, autocomplete: "nickname", onfocus, ...props });
  return field(t.yourName, input, t.nameHint);
}

/** Goes wherever a newcomer is asked for a name. */
export function signInLink() {
  return !identity() && h("a.sign-in-link", { href: accountAddress() }, t.haveAccount);
}

export async function signUp(name) {
  // A lost reply leaves only an unused player behind, so this is safe to repeat.
  const credentials = await post("/v1/players", { name: name.trim() || suggestedName }, { token: null, tries: 3 });
  setIdentity({ ...credentials, operator: false });
  return identity();
}

export async function signIn(pasted) {
  const token = pasted.trim().replace(/^Bearer\s+/i, "").replace(/^["']|["']$/g, "");
  if (!/^[ -~]+$/.test(token)) throw new ApiError({ status: 401, code: "invalid_token" });
  const { id, name, operator } = await request("GET", "/v1/me", { token, query: { limit: 1 } });
  setIdentity({ id, name, token, operator });
  return identity();
}

/** The identity, after asking a newcomer for a name. Null if they would rather not. */
export async function requireIdentity() {
  const form = (close) =>
    h(
      "form.stack",
      { onsubmit: action(async ({ name }) => close(await signUp(name))) },
      nameField({ autofocus: true }),
      h("div.row.between", signInLink(), h("button.button.primary", t.goOn)),
    );
  return identity() ?? openDialog(t.whoAreYou, form);
}
