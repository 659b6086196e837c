// What a referee has to go on: the record's check, the event itself, its round and the audit log.

import { wordsOf } from "../board/told.js";
import { h } from "../shared/dom.js";
import { auditLines } from "./audit.js";
import { luckAsEvidence } from "./luck.js";
import { marksExplained, signedOrNot } from "./signatures.js";
import { t } from "./strings.js";

export function evidenceOf({ match }, { verification, event, round, audit, luck }) {
  const line = (each) => h("li", { key: each.seq, class: each.seq === event.seq && "disputed" }, h("span.seq", each.seq), wordsOf(each), signedOrNot(each));
  return h(
    "div.stack.tight",
    verdict(verification),
    h("h4", t.theRound),
    h("ol.story", round.lines.map(line)),
    marksExplained(round.lines),
    h("h4", t.auditLog),
    audit.length ? h("ol.story.audit", auditLines(match, round, audit)) : h("p.muted", t.noAudit),
    luckAsEvidence(match, luck),
    h("details", h("summary", t.asStored), h("pre", { tabindex: 0 }, JSON.stringify(event, null, 1))),
  );
}

function verdict(verification) {
  if (!verification) return h("p.notice", t.notVerifiedYet);
  if (verification.sound) return h("p.notice.good", t.sound(verification.checked));
  const reason = h("details", h("summary", t.checkersWords), h("p", { lang: "en" }, verification.reason));
  return h("div.notice.bad", h("p", t.unsound(verification.bad_seq), " ", t.failedChecks[verification.failed_check]), reason);
}
