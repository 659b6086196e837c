// The recovery code: making one, and urging a tournament's host to.

import { get, post } from "../shared/api.js";
import { onWake } from "../shared/connection.js";
import { nameTag } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { action } from "../shared/notices.js";
import { copyText, saveFile } from "../shared/sharing.js";
import { t } from "./strings.js";

/** Resolves when the code has been shown, and put away. */
export async function makeRecoveryCode() {
  // A repeat only replaces a code that nobody has seen.
  const { code } = await post("/v1/me/recovery-code", undefined, { tries: 3 });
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
      h("button.button", { onclick: () => copyText(code) }, icon("copy"), t.copy),
      h("button.button", { onclick: save }, icon("download"), t.download),
      h("button.button", { onclick: () => print() }, icon("print"), t.print),
      h("button.button.primary", { onclick: () => close() }, t.kept),
    ),
  ]);
}

/** An element that shows itself for as long as the account has no recovery code. */
export function recoveryReminder() {
  const reminder = h("div.notice.row.between.recovery-reminder", { key: "recovery", hidden: true });
  const look = async () => {
    const me = identity();
    // It is only a reminder: if the service is away, the next look will do.
    const tokens = me && !me.operator && (await get("/v1/tokens", { limit: 1 }).catch(() => null));
    if (tokens) reminder.hidden = tokens.recovery_code_made_at !== null;
  };
  const onclick = action(() => makeRecoveryCode().then(look));
  render(reminder, h("small", t.urgeRecovery), h("button.button.small", { type: "button", onclick }, t.makeRecovery));
  onWake(() => reminder.isConnected && look());
  look();
  return reminder;
}
