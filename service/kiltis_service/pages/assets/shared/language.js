// Finnish or English, chosen once for each load of a page.

import { draftOfPage } from "./drafts.js";
import { recall, remember } from "./storage.js";

const LANGUAGES = ["fi", "en"];
const preferred = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];

export const language = preferred.find((code) => LANGUAGES.includes(code)) ?? "en";
export const otherLanguage = LANGUAGES.find((code) => code !== language);
export const locale = language === "fi" ? "fi-FI" : "en-GB";

/** From `{ name: { en, fi } }` to `{ name: text }`. A text may be a function or a list. */
export function strings(table) {
  const picked = Object.entries(table).map(([name, texts]) => {
    if (LANGUAGES.some((code) => texts[code] === undefined)) throw new Error(`"${name}" lacks a language`);
    return [name, texts[language]];
  });
  return Object.fromEntries(picked);
}

// Switching reloads the page, perhaps under a half-typed form.
const draft = draftOfPage();

export async function switchLanguage() {
  if (draft.partlyUnkept) {
    // Both need this module before they can load.
    const [{ confirmed }, { t }] = await Promise.all([import("./dialogs.js"), import("./strings.js")]);
    if (!(await confirmed(t.switchTitle, t.switchHint, t.switchLanguage))) return;
  }
  remember("language", otherLanguage);
  location.reload();
}
