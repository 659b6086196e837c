// Telling the reader what just happened: aloud for screen readers, and as a passing note for everyone.

import { h } from "./dom.js";
import { explain } from "./problems.js";

const spoken = h("div.visually-hidden", { "aria-live": "polite", id: "announcements" });
const toasts = h("div.toasts", { "aria-live": "assertive" });

export const noticeRegions = [spoken, toasts];

export function announce(text) {
  spoken.append(h("p", text));
  while (spoken.childElementCount > 5) spoken.firstChild.remove();
}

/** `tone` is "good" or "bad". */
export function toast(text, tone = "good") {
  const note = h("p.toast", { class: tone, onclick: () => note.remove() }, text);
  // An open dialog covers the rest of the page, and hides it from screen readers.
  ([...document.querySelectorAll("dialog[open] .toasts")].at(-1) ?? toasts).replaceChildren(note);
  setTimeout(() => note.remove(), tone === "bad" ? 9000 : 3000);
}

/** The page's own reason not to go on, in the reader's language. */
export class Objection extends Error {}

export function complain(error) {
  toast(error instanceof Objection ? error.message : explain(error), "bad");
}

/**
 * A listener for a click or a submit. It ignores repeats while `work` runs, and shows a failure as a toast.
 * `work` gets a form's fields as an object, and the element.
 */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.hasAttribute("aria-busy")) return;
    const isForm = element instanceof HTMLFormElement;
    const fields = isForm ? Object.fromEntries(new FormData(element, event.submitter)) : {};
    element.setAttribute("aria-busy", "true");
    try {
      await work(fields, element);
    } catch (error) {
      complain(error);
    } finally {
      element.removeAttribute("aria-busy");
    }
  };
}
