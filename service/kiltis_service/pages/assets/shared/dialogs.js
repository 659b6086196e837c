// Modal dialogs. The browser's own <dialog> holds focus inside, and gives it back.

import { h, markFocus } from "./dom.js";
import { Draft } from "./drafts.js";
import { icon } from "./icons.js";
import { t } from "./strings.js";

/**
 * `content(close, dismiss)` gives the body. Resolves with what `close` was given, or null if it was dismissed.
 *
 * Once a field has been changed, dismissing asks first, and after a reload the dialog opens as it was left. It is known
 * by its title, or by `data-draft` on any element in it, where the title does not tell what it is about.
 */
export function openDialog(title, content) {
  return new Promise((resolve) => {
    let answer = null;
    let draft;
    let over = false;
    let asking = false;
    let forcedShut = null;
    const restoreFocus = markFocus(document.querySelector("main"));
    const close = (value = null) => {
      answer = value;
      over = true;
      draft?.forget();
      dialog.close();
    };
    const sending = () => Boolean(dialog.querySelector("form[aria-busy]"));
    const atRisk = () => !sending() && (draft.changed || reordered());
    const dismiss = async () => {
      if (asking) return;
      if (sending()) return dialog.close();
      asking = atRisk();
      const sure = !asking || (await confirmed(t.discardTitle, t.discardHint, t.discard, t.keepEditing));
      asking = false;
      if (sure) close();
    };
    // Escape, or a phone's Back. A browser lets a page refuse only one in a row, so after the next the dialog opens again.
    const oncancel = (event) => {
      if (event.target !== dialog || !atRisk()) return;
      event.preventDefault();
      if (event.cancelable) dismiss();
      else forcedShut = { thenAsk: !asking };
    };
    const onmousedown = (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      dismiss();
    };
    const onclose = () => {
      if (forcedShut && !over) {
        dialog.showModal();
        if (forcedShut.thenAsk) dismiss();
        forcedShut = null;
        return;
      }
      draft.forget();
      dialog.remove();
      // The browser cannot give focus back to a button that the dialog's own work has done away with.
      if (document.activeElement === document.body) restoreFocus();
      resolve(answer);
    };
    const head = h("div.dialog-head", h("h2", title), h("button.button.quiet.square", { "aria-label": t.close, onclick: dismiss }, icon("close")));
    const dialog = h("dialog.dialog", { "aria-label": title, onclose, oncancel, onmousedown }, h("div.stack", head, content(close, dismiss), h("div.toasts", { "aria-live": "assertive" })));
    const reordered = watchOrder(dialog);
    document.body.append(dialog);
    draft = new Draft(dialog, dialog.querySelector("[data-draft]")?.dataset.draft ?? title);
    if (draft.changed) head.after(h("p.notice", t.draftRestored));
    // What is on its way must not come back as a draft and be sent twice. What was refused does come back.
    new MutationObserver(() => {
      if (sending()) draft.forget();
      else if (!over && (!dialog.open || dialog.querySelector(".bad"))) draft.keep();
    }).observe(dialog, { subtree: true, attributeFilter: ["aria-busy"] });
    dialog.showModal();
  });
}

/** Gives a function that says whether the fields have been put in another order, as a tournament's tie-breaks can be. */
function watchOrder(dialog) {
  const first = [...dialog.querySelectorAll("input")];
  return () => {
    const places = [...dialog.querySelectorAll("input")].map((field) => first.indexOf(field)).filter((place) => place >= 0);
    return places.some((place, at) => place < places[at - 1]);
  };
}

/** Asks before something that cannot be undone. `verb` labels the button that does it. */
export async function confirmed(title, consequence, verb, refusal = t.cancel) {
  const answer = await openDialog(title, (close) => [
    h("p", consequence),
    h(
      "div.row.end",
      h("button.button", { onclick: () => close(), autofocus: true }, refusal),
      // The second half of a double tap may land here, and is no answer.
      h("button.button.danger", { onclick: (event) => event.detail > 1 || close(true) }, verb),
    ),
  ]);
  return answer === true;
}
