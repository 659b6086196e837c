// A match's disputes, each with its statements, rulings and evidence.

import { statusBadge } from "../board/disputes.js";
import { ranking } from "../board/result.js";
import { wordsOf } from "../board/told.js";
import { nameTag } from "../shared/controls.js";
import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { dateTime } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { identity } from "../shared/identity.js";
import { action, complain } from "../shared/notices.js";
import { accountAddress, loading } from "../shared/states.js";
import { docketRecord } from "./docket-record.js";
import { evidenceOf } from "./evidence.js";
import { askForDispute, askForStatement } from "./filing.js";
import { askForRuling } from "./ruling.js";
import { signedOrNot } from "./signatures.js";
import { t } from "./strings.js";

export function disputeButton(playback, docket) {
  const { match, ended } = playback;
  if (!docket.mayDispute || !(match.state || ended || match.tournament)) return null;
  const onclick = async () => showDispute((await askForDispute(playback, docket))?.id);
  return h("button.button.dispute-key", { onclick, "aria-label": t.disputeThis, title: t.disputeThis }, icon("flag"), h("span", t.dispute));
}

export function showDispute(id) {
  document.getElementById(id)?.focus();
}

export function disputesPanel(playback, docket) {
  const advice = docket.mayDispute ? t.howToDispute : [t.whoMayDispute, " ", h("a", { href: accountAddress() }, t.signIn)];
  const cases = h(
    "section.panel.disputes",
    { key: "disputes", "aria-label": t.disputes },
    h("h2", t.disputes),
    docket.disputes.map((dispute) => disputeCase(playback, docket, dispute)),
    h("p.muted", !docket.disputes.length && `${t.noDisputes} `, advice),
  );
  return [cases, docket.disputes.length > 0 && docketRecord(playback.match.id, docket.redraw)];
}

function disputeCase(playback, docket, dispute) {
  const line = playback.lineAt(dispute.seq);
  const later = [...dispute.statements, ...dispute.rulings].sort((a, b) => a.docket_seq - b.docket_seq);
  const evidence = docket.evidence.get(dispute.id);
  const ontoggle = (event) => event.currentTarget.open && docket.loadEvidence(dispute.id).catch(complain);
  const show = () => {
    playback.goTo(dispute.seq);
    scrollTo({ top: 0 });
  };
  return h(
    "article.case.stack.tight",
    { key: dispute.id, id: dispute.id, tabindex: -1 },
    h("div.row.between", h("h3", t.aboutEvent(dispute.seq)), statusBadge(dispute)),
    line && h("button.quoted", { onclick: show, title: t.showEvent }, wordsOf(line), signedOrNot(line)),
    [dispute, ...later].map((each) => filing(playback.match, docket, each)),
    h("details", { ontoggle }, h("summary", t.evidence), evidence ? evidenceOf(playback, evidence) : loading()),
    h(
      "div.row",
      dispute.you_may_rule && h("button.button.primary", { onclick: () => askForRuling(playback, docket, dispute) }, dispute.rulings.length ? t.ruleAgain : t.rule),
      dispute.you_may_add && h("button.button", { onclick: () => askForStatement(playback, docket, dispute) }, t.addStatement),
    ),
  );
}

function filing(match, docket, { by, at, type, result, superseded, docket_seq: key, text_status: status, ...rest }) {
  const author = by.role === "operator" ? t.roles.operator : [nameTag(by.name), ` (${t.roles[by.role]})`];
  const text = rest.reason ?? rest.text;
  const remove = action(async () => (await confirmed(t.removeTitle, [h("q", h("bdi", text)), " ", t.removeHint], t.removeText)) && docket.removeText(key));
  return h(
    "div.filing",
    { key, class: [type && "ruling", superseded && "superseded"] },
    h("small.muted", author, ` · ${dateTime(at)}`),
    type && h("strong", t.ruled[type], superseded && ` (${t.superseded})`),
    status === "shown" ? h("p.words", { dir: "auto" }, text) : h("p.muted", h("em", t[status])),
    result && ranking(match, result),
    status === "shown" && identity()?.operator && h("button.button.quiet.small", { onclick: remove }, icon("close"), t.removeText),
  );
}
