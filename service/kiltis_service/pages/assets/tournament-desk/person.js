// One entrant at the desk: their invite, and all that an official can do for them or to them.

import { field } from "../shared/controls.js";
import { confirmed, openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { qrImage } from "../shared/sharing.js";
import { inviteAddress } from "../tournament/addresses.js";
import { nameOf, statusOf } from "../tournament/names.js";
import { whoIsMeant } from "../tournament/listed-already.js";
import { addressWarning, button, formDialog, textInput } from "../tournament/pieces.js";
import { penaltyLines } from "../tournament/standings.js";
import { t as common } from "../tournament/strings.js";
import { DECIMAL, numberIn } from "./numbers.js";
import { disqualifyButton } from "./overruling.js";
import { t } from "./strings.js";

export async function showPerson(live, id) {
  const body = h("div.stack");
  let stopListening;
  await openDialog(nameOf(live.entrant(id)), (close) => {
    const draw = () => (live.entrant(id) ? render(body, person(live, live.entrant(id), close)) : close());
    stopListening = live.onChange(draw);
    draw();
    return body;
  });
  stopListening();
}

export function hasPlayed({ view }, id) {
  return view.rounds.some(({ status, tables, byes }) => status !== "paired" && (byes.includes(id) || tables.some(({ entrants }) => entrants.includes(id))));
}

function person(live, entrant, close) {
  const { id, status, player, bot } = entrant;
  const running = !live.finished;
  const hosting = live.isHost && running;
  const send = (type) => live.send({ type, entrant: id });
  const asking = (type, [title, hint, verb]) => async () => (await confirmed(title, hint, verb)) && send(type);
  return [
    h("p.row", h("span.badge", statusOf(entrant)), player && h("span.badge.good", t.claimed)),
    live.invites.has(id) && invite(live, entrant),
    live.standingOf(id)?.penalties.map((penalty) => penaltyRow(live, penalty)),
    h(
      "div.row.desk-actions",
      running && status === "expected" && button(t.checkIn, () => send("check_in"), { look: "primary", picture: "check" }),
      hosting && status === "withdrawn" && !entrant.disqualified && button(t.bringBack, () => send("return"), { look: "primary" }),
      live.isHost && !bot && button(t.rename, async () => (await askForName(live, entrant)) && close()),
      button(t.penalize, () => void askForPenalty(live, entrant)),
      disqualifyButton(live, entrant),
      hosting && !bot && button(t.newCode, asking("reissue_invite", [t.newCodeTitle, t.newCodeHint, t.newCode])),
      hosting && status !== "withdrawn" && button(t.withdraw, asking("withdraw", [t.withdrawTitle, t.withdrawHint, t.withdraw])),
      hosting && !hasPlayed(live, id) && button(t.remove, asking("remove_entrant", [t.removeTitle, t.removeHint, t.remove])),
    ),
  ];
}

function invite(live, { id, number }) {
  const code = live.invites.get(id);
  return h("div.invite", qrImage(inviteAddress(live.view.id, code, number), t.inviteAsQr), h("p.invite-code", code), h("small.hint", t.inviteHint), addressWarning());
}

function penaltyRow(live, penalty) {
  const lift = button(t.lift, () => live.send({ type: "lift_penalty", penalty: penalty.id }), { look: "small" });
  return h("div.row.between", { key: penalty.id }, h("span.grow", penaltyLines({ penalties: [penalty] })), lift);
}

function askForName(live, { id, name }) {
  const input = field(common.name, textInput("name", { value: name, autofocus: true, "data-draft": `rename.${id}` }), t.namesArePublic);
  return formDialog(t.rename, input, t.save, async (typed) => {
    const others = (await live.namesLike(typed.name)).filter((each) => each.id !== id);
    if (!(await whoIsMeant(others, () => ({ advice: t.nameTaken })))) return false;
    return live.send({ type: "rename_entrant", entrant: id, name: typed.name.trim() });
  });
}

function askForPenalty(live, entrant) {
  const fields = [
    field(t.pointsOff, textInput("points", { value: "1", pattern: DECIMAL, title: t.aNumber, inputmode: "decimal" }), t.pointsOffHint),
    field(t.reason, textInput("reason", { maxlength: 500, autofocus: true }), t.reasonHint),
  ];
  // "−1" can only mean one point off.
  const send = ({ points, reason }) => live.send({ type: "penalize", entrant: entrant.id, points: Math.abs(numberIn(points)), reason: reason.trim() });
  return formDialog(`${t.penalize}: ${nameOf(entrant)}`, fields, t.save, send);
}
