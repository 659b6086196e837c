// Getting a place: by signing up, or with an invite code that is typed or scanned.

import { field, nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { identity } from "../shared/identity.js";
import { action } from "../shared/notices.js";
import { nameField, signInLink, signUp } from "../shared/sign-up.js";
import { empty } from "../shared/states.js";
import { recall, remember } from "../shared/storage.js";
import { belongsElsewhere } from "../shared/typed-codes.js";
import { inviteInAddress } from "./addresses.js";
import { whoIsMeant } from "./listed-already.js";
import { signUpUnnamed, takeListedName } from "./listed-name.js";
import { button, link, textInput } from "./pieces.js";
import { t } from "./strings.js";

/** Out of the address, so that it is not shared on; into this browser, so that it outlasts a reload or a sign-in. */
export function takeInviteFromAddress(id) {
  const invite = inviteInAddress();
  if (!invite) return;
  remember(`invite.${id}`, invite);
  history.replaceState(null, "", location.pathname);
}

let unusable = null;

/** The scanned invite. One that this caller cannot use is kept only until the page closes. */
export function heldInvite({ view }) {
  const invite = recall(`invite.${view.id}`);
  if (!view.you.role && !view.you.entrant) return invite;
  if (invite) forgetInvite(view);
  return (unusable = invite ?? unusable);
}

function forgetInvite(view) {
  remember(`invite.${view.id}`, null);
}

export function entryPanels(live) {
  const { view } = live;
  if (live.finished) return empty(t.over, t.overAdvice, link(t.tabs.standings, "#standings"));
  const invite = heldInvite(live);
  const open = view.settings.sign_up === "open" || (view.settings.sign_up === "until_start" && view.status === "open");
  return [
    live.putOut && h("p.notice.bad", { role: "alert" }, t.putOut),
    invite ? scannedInvite(live, invite) : h("div.columns", typedInvite(live, open), open && signUpForm(live)),
    view.rounds.length > 0 && h("p.muted", view.mode === "paper" && t.justLooking, " ", h("a", { href: "#tables" }, t.findYourTable)),
  ];
}

function scannedInvite(live, { code, number }) {
  const entrant = live.view.entrants.find((each) => each.number === number);
  const claim = async () => {
    if (!identity()) await (entrant?.name ? signUp(entrant.name) : signUpUnnamed());
    // Gone before the page is drawn again, which would take it for somebody else's invite.
    forgetInvite(live.view);
    const claimed = await live.send({ type: "claim", invite: code }).catch((error) => {
      if (error.code !== "invalid_invite") remember(`invite.${live.view.id}`, { code, number });
      throw error;
    });
    await takeListedName(claimed);
  };
  const decline = () => {
    forgetInvite(live.view);
    live.redraw();
  };
  return h(
    "section.cloth.own-card",
    { key: "scanned" },
    h("p.own-kicker", t.inviteFor),
    h("h2.own-headline", entrant ? nameTag(entrant.name) : h("code", code)),
    h("p", t.claimHint),
    button(t.claim, claim, { look: "primary big" }),
    button(t.notMine, decline, { look: "quiet small" }),
    signInLink(),
  );
}

function typedInvite(live, signUpOpen) {
  const onsubmit = action(async ({ invite }) => {
    if (belongsElsewhere(invite, "invite")) return;
    if (!identity()) await signUpUnnamed();
    await takeListedName(await live.send({ type: "claim", invite }));
  });
  const input = textInput("invite", { class: "invite-code", maxlength: 64, placeholder: "XXXX-XXXX-XXXX", autocapitalize: "characters", spellcheck: "false" });
  return h(
    "form.panel",
    { key: "claim", onsubmit },
    h("h2", t.haveInvite),
    field(t.inviteCode, input, signUpOpen ? t.inviteHint : t.inviteOnlyHint),
    h("button.button.primary", t.claim),
    !signUpOpen && signInLink(),
  );
}

function signUpForm(live) {
  const wayOut = ({ player }) => {
    if (player) return { advice: t.listedOnPhone };
    const take = () => document.querySelector("input[name=invite]")?.focus();
    return { advice: live.view.mode === "paper" ? `${t.listedUnclaimed} ${t.justLooking}` : t.listedUnclaimed, label: t.useMyCode, take };
  };
  const onsubmit = action(async ({ name }) => {
    const given = name.trim() || identity()?.name;
    if (given && (await whoIsMeant(await live.namesLike(given), wayOut)) !== "new") return;
    if (!identity()) await signUp(name);
    await live.send({ type: "enter", name: name.trim() || null });
  });
  const own = identity()?.name;
  return h("form.panel", { key: "enter", onsubmit }, h("h2", t.noInvite), nameField(own ? { value: own } : {}), h("button.button", t.signUp), signInLink());
}
