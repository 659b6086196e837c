// The recovery code: making one, and urging a tournament's host to.

import { get, randomHex, request } from "../shared/api.js";
import { onWake } from "../shared/connection.js";
import { nameTag } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { action } from "../shared/notices.js";
import { copyText, saveFile } from "../shared/sharing.js";
import { recall, remember } from "../shared/storage.js";
import { t } from "./strings.js";

const unkept = () => `recovery.${identity().id}`;

export const isCodeUnkept = () => Boolean(recall(unkept()));

/** Resolves when the code has been shown, and put away. */
export async function makeRecoveryCode() {
  // The key is written down first: until the new code is kept, the same request shows it again.
  if (!isCodeUnkept()) remember(unkept(), randomHex());
  const { code } = await request("POST", "/v1/me/recovery-code", { key: recall(unkept()) });
  /** @param {() => unknown} keep */
  const keeping = (keep) => () => {
    remember(unkept(), null);
    keep();
  };
  const { name } = identity();
  const howToUse = t.recoveryUse(`${location.origin}/account`);
  const save = () => saveFile("kiltis-recovery-code.txt", new Blob([`Kiltis: ${name}\n${code}\n${howToUse}\n`], { type: "text/plain" }));
  await openDialog(t.recoveryTitle, (/** @type {() => void} */ close) => [
    h("p", "Kiltis: ", nameTag(name)),
    h("pre.secret.to-print", code),
    h("p", howToUse),
    h("p.notice.no-print", t.shownOnce),
    h(
      "div.row.no-print",
      h("button.button", { onclick: keeping(() => copyText(code)) }, icon("copy"), t.copy),
      h("button.button", { onclick: keeping(save) }, icon("download"), t.download),
      h("button.button", { onclick: keeping(print) }, icon("print"), t.print),
      h("button.button.primary", { onclick: keeping(close) }, t.kept),
    ),
  ]);
}

/** An element that shows itself for as long as the account has no recovery code that its owner has kept. */
export function recoveryReminder() {
  const reminder = h("div.notice.row.between.recovery-reminder", { key: "recovery", hidden: true });
  const look = async () => {
    const me = identity();
    // It is only a reminder: if the service is away, the next look will do.
    const tokens = me && !me.operator && (await get("/v1/tokens", { limit: 1 }).catch(() => null));
    if (tokens) reminder.hidden = tokens.recovery_code_made_at !== null && !isCodeUnkept();
  };
  const onclick = action(() => makeRecoveryCode().then(look));
  render(reminder, h("small", t.urgeRecovery), h("button.button.small", { type: "button", onclick }, t.makeRecovery));
  onWake(() => reminder.isConnected && look());
  look();
  return reminder;
}
