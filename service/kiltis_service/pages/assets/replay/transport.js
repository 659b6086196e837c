// The controls that move through a replay, and the words of the event on screen.

import { t as boardWords } from "../board/strings.js";
import { wordsOf } from "../board/told.js";
import { openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { timeOfDay } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { shareBox } from "../shared/sharing.js";
import { signedMark } from "./signatures.js";
import { t } from "./strings.js";

// A caption this long would fill a phone's screen, so it scrolls with the page.
const LONG_CAPTION = 280;

export function roundName({ game }, round) {
  return round ? game.roundName(round) : boardWords.setUp;
}

export function addressOf({ pointOfView, seq }) {
  return `${location.pathname}${pointOfView === null ? "" : `?as=${pointOfView}`}#${seq}`;
}

export function transport(playback, disputeButton) {
  const { seq, replay } = playback;
  const line = playback.lineAt(seq);
  const position = `${roundName(playback, playback.round.round)} · ${t.eventOf(seq, replay.seq)}`;
  const key = (picture, label, onclick, usable = true) =>
    h("button.button.square", { "aria-label": label, title: label, "aria-disabled": !usable, onclick }, icon(picture));
  const caption = wordsOf(line);
  const share = () => {
    playback.goTo(seq);
    openDialog(t.shareMoment, () => [h("blockquote.quoted", caption), shareBox(location.origin + addressOf(playback))]);
  };
  const oninput = (event) => playback.goTo(event.currentTarget.valueAsNumber);
  return h(
    "section.panel.transport",
    { "aria-label": t.controls, class: caption.length > LONG_CAPTION && "long" },
    h("div.row.between.position", h("span", position), h("time", { datetime: line.at }, timeOfDay(line.at))),
    h("input", { type: "range", min: 1, max: replay.seq, value: seq, "aria-label": t.event, "aria-valuetext": position, oninput }),
    h(
      "div.keys",
      key("first", t.previousRound, () => playback.skipRound(-1), seq > 1),
      key("back", t.previous, () => playback.goTo(seq - 1), seq > 1),
      key(playback.playing ? "pause" : "play", playback.playing ? t.stop : t.play, () => playback.togglePlaying()),
      key("forward", t.next, () => playback.goTo(seq + 1), seq < replay.seq),
      key("last", t.nextRound, () => playback.skipRound(1), seq < replay.seq),
      key("share", t.shareMoment, share),
      disputeButton,
    ),
    h("p.caption", { role: "status" }, caption, signedMark(line)),
  );
}

export function stepByArrowKeys(playback) {
  addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction || event.altKey || event.metaKey || event.ctrlKey || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    if (event.shiftKey) playback.skipRound(direction);
    else playback.goTo(playback.seq + direction);
  });
}
