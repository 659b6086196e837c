// The form fields for a tournament's changeable settings, at its creation and later.

import { checkbox, field, segmented, select } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { lineIcon } from "../shared/icons.js";
import { AWAY_AFTER } from "../shared/match-commands.js";
import { textInput } from "./pieces.js";
import { t, timeSpan } from "./settings-words.js";
import { t as common } from "./strings.js";

const TIE_BREAKS = ["wins", "opponent_points", "score_share", "lot"];
const MOVE_SECONDS = [15, 30, 60, 120, 300, 3600, 86_400, null];
const GRACE_SECONDS = [30, 60, 180, 300, 600, 3600, 86_400];
const MOST_MINUTES = 7 * 24 * 60;
const [UP, DOWN] = ["M5 15l7-7 7 7", "M5 9l7 7 7-7"];

export const USUAL_SETTINGS = { rounds: 5, mode: "online", sign_up: "until_start", check_in: false, player_reports: false, auto_advance: false, final_size: null, round_seconds: null, move_seconds: 120, grace_seconds: 180, away_after: AWAY_AFTER, tie_breaks: TIE_BREAKS };

export function nameField(name) {
  return field(t.name, textInput("name", { value: name, autofocus: !name }));
}

export function settingsFields(settings, { leastRounds = 1, unfolded = false } = {}) {
  const times = (name, usual) =>
    select({ name }, [...new Set([...usual, settings[name]])].map((seconds) => [seconds ?? "none", timeSpan(seconds)]), settings[name] ?? "none");
  return [
    segmented(t.mode, "mode", Object.entries(common.modes), settings.mode),
    h(
      "div.field-pair.uneven",
      field(t.rounds, h("input", { name: "rounds", type: "number", required: true, min: leastRounds, max: 100, value: settings.rounds, title: t.roundsHint })),
      field(t.signUp, select({ name: "sign_up" }, Object.entries(t.signUps), settings.sign_up)),
    ),
    checkbox(t.checkInOn, { name: "check_in", checked: settings.check_in }),
    checkbox(t.reportsOn, { name: "player_reports", checked: settings.player_reports }),
    h(
      "div.advancing",
      checkbox(t.autoOn, { name: "auto_advance", checked: settings.auto_advance }),
      h("div", h("small.hint", t.autoHint), checkbox(t.finalOn, { name: "final_size", value: settings.final_size ?? "", checked: Boolean(settings.final_size) })),
    ),
    h(
      "details",
      { open: unfolded },
      h("summary", t.more),
      h(
        "div.stack.tight",
        field(t.roundMinutes, h("input", { name: "round_minutes", type: "number", step: "any", min: 0, max: MOST_MINUTES, placeholder: t.noLimit, value: settings.round_seconds && settings.round_seconds / 60 }), t.roundLimitHint),
        h("div.field-pair", field(t.move, times("move_seconds", MOVE_SECONDS)), field(t.grace, times("grace_seconds", GRACE_SECONDS))),
        h("small.hint", t.clocksHint),
        checkbox(t.awayAfter(settings.away_after ?? AWAY_AFTER), { name: "away_after", value: settings.away_after ?? AWAY_AFTER, checked: Boolean(settings.away_after) }),
        tieBreakOrder(settings.tie_breaks),
      ),
    ),
  ];
}

export function settingsIn(form, tableSize) {
  const data = new FormData(form);
  return {
    name: data.get("name").trim(),
    rounds: Number(data.get("rounds")),
    mode: data.get("mode"),
    sign_up: data.get("sign_up"),
    check_in: data.has("check_in"),
    player_reports: data.has("player_reports"),
    auto_advance: data.has("auto_advance"),
    final_size: data.has("final_size") ? Number(data.get("final_size")) || tableSize : null,
    round_seconds: Math.round(data.get("round_minutes") * 60) || null,
    move_seconds: Number(data.get("move_seconds")) || null,
    grace_seconds: Number(data.get("grace_seconds")),
    away_after: Number(data.get("away_after")) || null,
    tie_breaks: data.getAll("tie_breaks"),
  };
}

/** A form sends its ticked boxes in the order that they stand in. */
function tieBreakOrder(inUse) {
  const order = [...new Set([...inUse, ...TIE_BREAKS])];
  const list = h("ol.tie-break-order");
  const mover = (name, to, label, path) => {
    const possible = to >= 0 && to < order.length;
    const onclick = () => {
      if (!possible) return;
      order.splice(to, 0, ...order.splice(order.indexOf(name), 1));
      draw();
    };
    return h("button.button.quiet.square", { type: "button", "aria-label": label(common.tieBreaks[name]), "aria-disabled": !possible, onclick }, lineIcon(path));
  };
  const row = (name, place) =>
    h(
      "li",
      { key: name },
      checkbox(common.tieBreaks[name], { name: "tie_breaks", value: name, checked: inUse.includes(name) }),
      mover(name, place - 1, t.up, UP),
      mover(name, place + 1, t.down, DOWN),
    );
  const draw = () => render(list, order.map(row));
  draw();
  return h("fieldset.field", h("legend.label", t.tieBreaks), list);
}
