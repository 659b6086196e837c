// What can be done at a table besides playing: sharing, receipts, resigning, and a host's or referee's powers.

import { countdown } from "../shared/clock.js";
import { confirmed, openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { action } from "../shared/notices.js";
import { receiptsOf, saveReceipts } from "../shared/receipts.js";
import { shareBox } from "../shared/sharing.js";
import { t } from "./strings.js";

export function tableControls(live) {
  const { match } = live;
  const receipts = receiptsOf(match.id).length;
  const playing = match.state && !live.ended;
  const share = () => openDialog(t.share, () => shareBox(location.origin + location.pathname));
  const mayPause = live.isReferee ? playing || match.tournament : live.isHost && playing && match.host_pause_seconds_left > 0;
  const mayAbort = live.isReferee || (live.isHost && !match.state);
  return h(
    "section.row.table-controls",
    { "aria-label": t.controls },
    match.state && button("share", t.share, share),
    playing && h("a.button.small", { href: `/matches/${match.id}/replay` }, icon("replay"), t.replayAndDisputes),
    receipts > 0 && button("download", t.receipts(receipts), () => saveReceipts(match.id)),
    mayPause && !match.pause && !live.ended && button("pause", t.pause, action(() => live.send({ type: "pause" }))),
    playing && match.you !== null && !match.seats[match.you].stand_in && button("flag", t.resign, drastic(live, "resign")),
    mayAbort && !live.ended && button("close", t.abort, drastic(live, "abort")),
  );
}

export function pauseNotice(live) {
  const { pause } = live.match;
  if (!pause || live.ended) return null;
  const mayResume = live.isReferee || (live.isHost && pause.by === "host");
  return h(
    "div.notice.row.between",
    { key: "pause" },
    h("p", h("strong", t.pausedBy[pause.by]), pause.until && [" ", t.resumesIn, " ", countdown(pause.until)]),
    mayResume && h("button.button.primary", { onclick: action(() => live.send({ type: "resume" })) }, icon("play"), t.resume),
  );
}

function button(picture, text, onclick) {
  return h("button.button.small", { key: picture, onclick }, icon(picture), text);
}

function drastic(live, type) {
  return action(async () => (await confirmed(t.sure[type], type === "resign" && live.match.away_after ? t.resignWithAttendance : t.consequence[type], t[type])) && live.send({ type }));
}
