// Small pieces that the tournament pages share.

import { nameTag } from "../shared/controls.js";
import { openDialog } from "../shared/dialogs.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { action, complain } from "../shared/notices.js";
import { onlyThisDevice } from "../shared/sharing.js";
import { t as shared } from "../shared/strings.js";
import { nameOf } from "./names.js";
import { t } from "./strings.js";

const SLOW_MS = 2000;

/** It is busy while `work` runs. `look` holds classes such as "primary", and `picture` names an icon. */
export function button(label, work, { look, picture, ...props } = {}) {
  const act = action(work);
  // A double click's second half would land on the next step, and start a round that nobody has looked at.
  const onclick = (event) => event.detail > 1 || act(event);
  return h("button.button", { key: label, type: "button", class: look, onclick, ...props }, picture && icon(picture), label);
}

export function link(label, href, { look, picture, ...props } = {}) {
  return h("a.button", { key: label, class: look, href, ...props }, picture && icon(picture), label);
}

export function searchBox(label, value, onchange, onEnter = () => {}) {
  const onsubmit = (event) => {
    event.preventDefault();
    Promise.resolve(onEnter()).catch(complain);
  };
  const oninput = (event) => onchange(event.currentTarget.value);
  const input = h("input", { type: "search", value, placeholder: label, "aria-label": label, autocomplete: "off", oninput });
  return h("form.search", { key: "search", role: "search", onsubmit }, input);
}

/**
 * A form in a dialog, where no live update can reach what is typed. It closes once `submit` has succeeded.
 * `check(form)` may keep it from being submitted.
 */
export function formDialog(title, content, verb, submit, check = (_form) => true) {
  return openDialog(title, (close, dismiss) => {
    const foot = h("div.stack.tight");
    // What is on its way cannot be cancelled, and need not be waited for.
    const drawFoot = (slow) =>
      render(
        foot,
        h("div.slow", { role: "status" }, slow && h("p.notice", t.stillSending)),
        h("div.row.end", h("button.button", { type: "button", onclick: dismiss }, slow ? t.goOnMeanwhile : shared.cancel), h("button.button.primary", verb)),
      );
    const send = action(async (fields, form) => {
      const timer = setTimeout(drawFoot, SLOW_MS, true);
      try {
        if ((await submit(fields, form)) !== false) close(true);
      } finally {
        clearTimeout(timer);
        drawFoot(false);
      }
    });
    const onsubmit = (event) => (check(event.currentTarget) ? send(event) : event.preventDefault());
    // A change to what is on its way would be lost.
    const hold = (event) => event.currentTarget.hasAttribute("aria-busy") && event.target.matches("input, select, textarea") && event.preventDefault();
    drawFoot(false);
    return h("form.stack", { onsubmit, onbeforeinput: hold, onmousedown: hold, onclick: hold }, content, foot);
  });
}

/** A required line of text, which spaces alone do not fill. */
export function textInput(name, props = {}) {
  return h("input", { name, required: true, pattern: ".*\\S.*", maxlength: 100, autocomplete: "off", ...props });
}

export function nameList(entrants) {
  return entrants.map((entrant, place) => [place > 0 && ", ", nameTag(nameOf(entrant))]);
}

export function roundTitle(round) {
  return round.final ? t.final : t.round(round.round);
}

export function tableTitle(round, { table }) {
  return `${roundTitle(round)} · ${t.table(table)}`;
}

/** For where only the round's number is at hand. */
export function titleOfRound({ rounds }, number) {
  return roundTitle(rounds[number - 1] ?? { round: number });
}

/** Facts in a row. A line breaks only between them. */
export function factList(facts) {
  return facts.map((fact, place) => [place > 0 && " · ", h("span.fact", fact)]);
}

export function statusBadge({ status, round, planned_rounds: planned }, final = false) {
  const running = final || round > planned ? t.final : t.roundOf(round, planned);
  return h("span.badge", { class: { open: "good", running: "gold", paused: "bad" }[status] }, status === "running" ? running : t.status[status]);
}

export function addressWarning() {
  return onlyThisDevice() && h("p.notice.bad", { key: "address" }, t.onlyThisDevice(location.host));
}
