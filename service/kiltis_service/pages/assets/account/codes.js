// Signing in by a code, and handing one to another device.

import { command, randomHex, request } from "../shared/api.js";
import { countdown, serverNow } from "../shared/clock.js";
import { field } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { identity, setIdentity } from "../shared/identity.js";
import { action } from "../shared/notices.js";
import { shareBox } from "../shared/sharing.js";
import { recall, remember } from "../shared/storage.js";
import { belongsElsewhere } from "../shared/typed-codes.js";
import { t } from "./strings.js";

const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, ChromeOS: /CrOS/, Windows: /Windows/, Mac: /Macintosh/, Linux: /Linux/ };
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };

export async function showLinkCode() {
  const { code, expires_in: seconds } = await command("/v1/me/link-code");
  const deadline = new Date(serverNow() + 1000 * seconds).toISOString();
  // In the fragment, which no server sees.
  const link = `${location.origin}/account#${new URLSearchParams({ code })}`;
  await openDialog(t.linkDevice, () => [h("p", t.linkHint), h("pre.secret", code), shareBox(link), h("p.muted", t.linkLasts, " ", countdown(deadline))]);
}

/** Out of the address, so that it is not shared on or used again by a reload. */
export function takeCodeFromAddress() {
  const code = codeInLink(location.hash);
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code;
}

/** @param {(code: string) => Promise<unknown>} use */
export function codeForm(use) {
  const onsubmit = action((/** @type {{ code: string }} */ { code }) => belongsElsewhere(code, "signIn") || use(codeInLink(code) ?? code));
  const input = h("input", { name: "code", required: true, maxlength: 200, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const button = h("button.button.primary", t.useCode);
  return h("form.panel", { key: "code", onsubmit }, h("h2", t.codeTitle), field(t.code, input, t.codeHint), h("div.row", button));
}

/** The code of a sign-in that was never answered, unless the device has become somebody else since. */
export function unansweredCode() {
  const begun = recall("signing-in");
  if (begun && begun.over === (identity()?.id ?? null)) return begun.body.code;
  remember("signing-in", null);
  return null;
}

/**
 * A link code works once, so the key is written down first: the same request can then fetch a lost reply.
 * @param {string} typed
 */
export async function signInByCode(typed) {
  const code = typed.replace(/[\s-]/g, "").toUpperCase();
  if (unansweredCode() !== code) remember("signing-in", { key: randomHex(), body: { code, name: deviceName() }, over: identity()?.id ?? null });
  const { key, body } = recall("signing-in");
  try {
    const { id, name, token } = await request("POST", "/v1/sign-ins", { body, key, token: null });
    setIdentity({ id, name, token, operator: false });
    remember("signing-in", null);
  } catch (/** @type {any} */ error) {
    if (!error.passing && error.status !== 500) remember("signing-in", null);
    throw error;
  }
}

/** @param {string} link */
function codeInLink(link) {
  return new URLSearchParams(link.split("#")[1]).get("code");
}

function deviceName() {
  const names = [BROWSERS, SYSTEMS].map((patterns) => Object.entries(patterns).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0]);
  return names.filter(Boolean).join(", ") || t.someBrowser;
}
