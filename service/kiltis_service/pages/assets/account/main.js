// Signing in, and everything about the account: its name, devices, tokens and recovery code.

import { get, getAll, replaceToken, request } from "../shared/api.js";
import { onWake } from "../shared/connection.js";
import { avatar, field, nameTag } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { dateTime } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { identity, onIdentityChange, setIdentity } from "../shared/identity.js";
import { action, complain, toast } from "../shared/notices.js";
import { copyText } from "../shared/sharing.js";
import { startPage } from "../shared/shell.js";
import { nameField, signIn, signUp } from "../shared/sign-up.js";
import { coalesced } from "../shared/stream.js";
import { codeForm, showLinkCode, signInByCode, takeCodeFromAddress, unansweredCode } from "./codes.js";
import { askToErase } from "./erasing.js";
import { keyPanel } from "./proof.js";
import { receiptsPanel } from "./receipts.js";
import { isCodeUnkept, makeRecoveryCode } from "./recovery.js";
import { t } from "./strings.js";
import { ownTokenButtons, tokensPanel } from "./tokens.js";

/** What the service says of the signed-in token: `{ token, scope, tokens, recoveryMadeAt }`, or `{ token, revoked }`. */
let account = null;
let refresh;

startPage(t.title, async (main) => {
  main.classList.add("narrow");
  const draw = () => {
    const me = signedIn();
    const revoked = identity() && !me && h("div.notice.bad.row.between.signed-out", { role: "alert" }, h("p", t.signedOut), h("button.button.small", { onclick: () => setIdentity(null) }, t.forgetAccount));
    const full = account?.tokens && me;
    const signingIn = [codeForm(useCode), signInPanel()];
    const panels = me
      ? [whoAmI(me), full && !me.operator && recovery(), otherDevice(me), full && tokensPanel(account.tokens, refresh), signingIn, safety(me)]
      : [revoked, signingIn, signUpPanel()];
    render(main, h("h1", { "data-focus-home": true }, t.title), panels, me && !me.operator && keyPanel(me.id, draw), receiptsPanel(draw));
  };
  refresh = coalesced(() => load().then(draw, complain));
  await load();
  onIdentityChange(() => {
    draw();
    refresh();
  });
  onWake(refresh);
  draw();
  const useScanned = async () => {
    const [scanned, unanswered] = [takeCodeFromAddress(), unansweredCode()];
    if (scanned) await useCode(scanned);
    else if (unanswered) await signInByCode(unanswered).then(goBack);
  };
  addEventListener("hashchange", () => useScanned().catch(complain));
  useScanned().catch(complain);
});

async function load() {
  const token = identity()?.token;
  if (!token) return (account = null);
  try {
    const { id, name, scope } = await get("/v1/me", { limit: 1 });
    const first = scope === "full" && (await get("/v1/tokens", { limit: 1000 }));
    const rest = first.next ? await getAll("/v1/tokens", "tokens", { after: first.next }) : [];
    account = { token, scope, tokens: first && [...first.tokens, ...rest], recoveryMadeAt: first.recovery_code_made_at };
    if (identity()?.id === id && identity().name !== name) setIdentity({ ...identity(), name });
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    account = { token, revoked: true };
  }
}

function signedIn() {
  const me = identity();
  return account?.revoked && account.token === me?.token ? null : me;
}

async function maySwitch() {
  const me = signedIn();
  return !me || confirmed(t.switchTitle, [t.signedInAs, nameTag(me.operator ? t.operator : me.name), ". ", t.signOutHint], t.signIn);
}

async function useCode(code) {
  if (!(await maySwitch())) return;
  await (code.trim().startsWith("kiltis_") ? signIn(code) : signInByCode(code));
  goBack();
}

function goBack() {
  const back = new URLSearchParams(location.search).get("back") ?? "";
  location.assign(/^(\/[\w-]+)+$/.test(back) ? back : "/");
}

function signInPanel() {
  const onsubmit = action(async ({ token }) => {
    if (!(await maySwitch())) return;
    await signIn(token);
    goBack();
  });
  const input = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  return h(
    "form.panel",
    { key: "sign-in", onsubmit },
    h("h2", t.signInTitle),
    field(t.token, input, t.signInHint),
    h("div.row", h("button.button", t.signIn)),
  );
}

function signUpPanel() {
  const onsubmit = action(({ name }) => signUp(name).then(goBack));
  return h("form.panel", { key: "sign-up", onsubmit }, h("h2", t.newHere), nameField(), h("div.row", h("button.button", t.start)));
}

function whoAmI(me) {
  const name = me.operator ? t.operator : me.name;
  return h(
    "section.cloth.stack.tight",
    h("div.row", avatar(name, 0), h("h2.grow", nameTag(name))),
    !me.operator && [
      h("p", `${t.playerId}: `, h("code", me.id)),
      h("small.hint", t.playerIdHint),
      h(
        "div.row",
        h("button.button.small", { onclick: () => copyText(me.id) }, icon("copy"), t.copyId),
        account?.tokens && h("button.button.small", { onclick: askForName }, t.rename),
      ),
    ],
    account?.scope && account.scope !== "full" && h("p.notice", t.limited(t.scopes[account.scope])),
  );
}

function askForName() {
  return openDialog(t.rename, (close) => {
    const onsubmit = action(async ({ name }) => {
      const renamed = await request("PATCH", "/v1/me", { body: { name: name.trim() }, tries: 3 });
      setIdentity({ ...identity(), name: renamed.name });
      close();
    });
    const name = nameField({ value: identity().name, required: true, pattern: ".*\\S.*", autofocus: true });
    return h("form.stack", { onsubmit }, name, h("div.row.end", h("button.button.primary", t.saveName)));
  });
}

function recovery() {
  const made = !isCodeUnkept() && account.recoveryMadeAt;
  const onclick = action(async () => {
    if (made && !(await confirmed(t.newRecoveryTitle, t.newRecoveryHint, t.newRecovery))) return;
    await makeRecoveryCode().finally(refresh);
  });
  return h(
    "section.panel",
    { key: "recovery" },
    h("h2", t.recoveryTitle),
    h("p", made ? t.recoveryMade(dateTime(made)) : isCodeUnkept() ? t.recoveryUnkept : t.recoveryHint),
    h("div.row", h("button.button", { onclick, class: !made && "primary" }, made ? t.newRecovery : t.makeRecovery)),
  );
}

function otherDevice(me) {
  const mayLink = account?.tokens && !me.operator;
  return h(
    "section.panel",
    { key: "move" },
    h("h2", t.moveTitle),
    mayLink && [h("p", t.moveHint, " ", t.receiptsStay), h("div.row", h("button.button", { onclick: action(() => showLinkCode().then(refresh)) }, icon("plus"), t.linkDevice))],
    h("small.hint", t.ownTokenHint),
    ownTokenButtons(),
  );
}

function safety(me) {
  const item = (verb, consequence, ask) => h("li.stack.tight", h("p.muted", consequence), h("div.row", h("button.button", { onclick: action(ask) }, verb)));
  const step = (verb, consequence, work) => item(verb, consequence, async () => (await confirmed(`${verb}?`, consequence, verb)) && work());
  return h(
    "section.panel",
    { key: "safety" },
    h("h2", t.safetyTitle),
    h(
      "ul.list",
      step(t.signOut, t.signOutHint, () => setIdentity(null)),
      !me.operator && account?.tokens && [step(t.replace, t.replaceHint, () => replaceToken().then(() => toast(t.replaced))), item(t.erase, t.eraseHint, askToErase)],
    ),
  );
}
