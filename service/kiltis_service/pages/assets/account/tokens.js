// The account's tokens: one for each device, and those made for programs.

import { command, request } from "../shared/api.js";
import { field, select } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { dateTime } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { action, toast } from "../shared/notices.js";
import { copyText, qrImage } from "../shared/sharing.js";
import { t } from "./strings.js";

/** @typedef {{ id: string, name: string | null, scope: string, created_at: string, current: boolean }} Token */

/**
 * @param {Token[]} tokens
 * @param {() => Promise<void>} refresh
 */
export function tokensPanel(tokens, refresh) {
  const rows = tokens.map((token) => tokenRow(token, refresh));
  const make = h("button.button", { onclick: () => askForToken(refresh) }, icon("plus"), t.newToken);
  return h("section.panel", { key: "tokens" }, h("h2", t.tokensTitle), h("p.muted", t.tokensHint), h("ul.list.tokens", rows), h("div.row", make));
}

/** What can be done with the token that this device is signed in with. */
export function ownTokenButtons() {
  const show = () => {
    const { token } = identity();
    openDialog(t.token, () => [h("div.share", qrImage(token, t.tokenAsQr)), h("p", t.scanHint), h("pre", token)]);
  };
  return h(
    "div.row",
    h("button.button.small", { onclick: () => copyText(identity().token) }, icon("copy"), t.copyToken),
    h("button.button.small", { onclick: show }, icon("eye"), t.showToken),
  );
}

/**
 * @param {Token} token
 * @param {() => Promise<void>} refresh
 */
function tokenRow({ id, name, scope, created_at: createdAt, current }, refresh) {
  const title = name ?? t.unnamedToken;
  const revoke = action(async () => {
    if (!(await confirmed(t.revokeTitle, [h("bdi", title), ` (${dateTime(createdAt)})`, t.revokeHint], t.revoke))) return;
    // After a lost reply, the repeat finds it gone.
    await request("DELETE", `/v1/tokens/${id}`, { tries: 3 }).catch((error) => error.code === "not_found" || Promise.reject(error));
    toast(t.revoked);
    await refresh();
  });
  return h(
    "li.row",
    { key: id },
    h("span.grow", h("strong", h("bdi", title)), h("br"), h("small.muted", `${t.scopes[scope]} · ${dateTime(createdAt)}`)),
    current ? h("span.badge.good", t.thisDevice) : h("button.button.small", { onclick: revoke, "aria-label": `${t.revoke}: ${title}` }, t.revoke),
  );
}

/** @param {() => Promise<void>} refresh */
async function askForToken(refresh) {
  const scopes = Object.entries(t.scopes).filter(([scope]) => scope === "read" || !identity().operator);
  const made = await openDialog(t.newToken, (/** @type {(made: object) => void} */ close) =>
    h(
      "form.stack",
      { onsubmit: action((/** @type {object} */ fields) => command("/v1/tokens", fields).then(close).then(refresh)) },
      field(t.tokenName, h("input", { name: "name", required: true, pattern: ".*\\S.*", maxlength: 100, autocomplete: "off", autofocus: true })),
      field(t.scope, select({ name: "scope" }, scopes, "read"), t.scopeHint),
      h("div.row.end", h("button.button.primary", t.makeToken)),
    ),
  );
  if (!made) return;
  const copy = h("button.button.primary", { onclick: () => copyText(made.token) }, icon("copy"), t.copy);
  await openDialog(t.token, () => [h("pre", made.token), h("p.notice", t.shownOnce), h("div.row.end", copy)]);
}
