// What somebody has typed or chosen but not yet sent. It stays in the tab through a reload, for that account only.

import { identity } from "./identity.js";
import { recallInTab, rememberInTab } from "./storage.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {string | boolean} Value */

const FIELDS = ":is(input, select, textarea)";
const SECRET_FIELDS = '[type="password"], [name="token"], [name="code"], .invite-code';
// People paste a token or a code into the wrong box too.
const SECRET_TEXT = /kiltis_[\w-]{8}|\b(?=[\d-]*[A-Z])([A-Z\d]{5}(-[A-Z\d]{5})+|[A-Z\d]{4}(-[A-Z\d]{4}){2})\b/;

export class Draft {
  /** The fields that have been touched. @type {Map<string | Field, { first: Value | undefined, last: Value }>} */
  #touched = new Map();
  /** @type {WeakSet<Field>} */
  #met = new WeakSet();
  #redraws = new MutationObserver(() => this.#fillIn());
  #root;
  #selector;
  #name;

  /**
   * Follows the fields in `root`, those drawn later too, and fills in what was kept under `name`.
   * @param {Element} root
   * @param {string} name
   * @param {string} within A selector for the part of `root` that counts.
   */
  constructor(root, name, within = "") {
    this.#root = root;
    this.#selector = `${within} ${FIELDS}`;
    this.#name = `draft.${identity()?.id ?? ""}.${location.pathname}.${name}`;
    // A field's own listener may draw it again, with the new value as its default. So it is noted first.
    root.addEventListener("input", ({ target }) => this.#note(/** @type {Field} */ (target)), { capture: true });
    for (const [key, last] of Object.entries(recallInTab(this.#name) ?? {})) this.#touched.set(key, { first: undefined, last });
    if (this.#touched.size > 0) this.#followRedraws();
    this.#fillIn();
  }

  /** Whether any field differs from how it began. */
  get changed() {
    return this.#changedFields().length > 0;
  }

  /** Whether a reload would lose something. */
  get partlyUnkept() {
    return !this.#changedFields().every(mayBeKept);
  }

  keep() {
    const fields = this.#changedFields().filter(mayBeKept);
    rememberInTab(this.#name, fields.length > 0 ? Object.fromEntries(fields.map((field) => [keyOf(field), heldBy(field)])) : null);
  }

  forget() {
    rememberInTab(this.#name, null);
  }

  /** What the fields hold now has been sent, and is a draft no longer. */
  settle() {
    this.#touched.clear();
    this.forget();
  }

  /** Of a group of radio buttons, only the chosen one holds anything. @returns {Field[]} */
  #changedFields() {
    return this.#fields().filter((field) => {
      const touched = this.#touched.get(keyOf(field));
      return touched && !field.matches('[type="radio"]:not(:checked)') && heldBy(field) !== touched.first;
    });
  }

  #fields() {
    return /** @type {Field[]} */ ([...this.#root.querySelectorAll(this.#selector)]);
  }

  /** @param {Field} field */
  #note(field) {
    if (!field.matches(this.#selector)) return;
    const key = keyOf(field);
    const group = this.#fields().filter((each) => keyOf(each) === key);
    for (const each of group) this.#met.add(each);
    this.#touched.set(key, { first: this.#touched.get(key)?.first ?? defaultOf(group), last: heldBy(field) });
    this.#followRedraws();
    this.keep();
  }

  #followRedraws() {
    this.#redraws.observe(this.#root, { childList: true, subtree: true });
  }

  /** A field that is drawn afresh gets back what it held. */
  #fillIn() {
    for (const field of this.#fields()) {
      const touched = this.#touched.get(keyOf(field));
      if (!touched || this.#met.has(field)) continue;
      this.#met.add(field);
      touched.first ??= defaultOf(this.#fields().filter((each) => keyOf(each) === keyOf(field)));
      if (!put(field, touched.last)) continue;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}

/** The forms that stand on the page itself. Each dialog has a draft of its own. */
export function draftOfPage() {
  const draft = new Draft(document.documentElement, "page", 'main form:not([role="search"])');
  document.addEventListener("submit", ({ target }) => /** @type {Element} */ (target).closest("main") && draft.settle());
  return draft;
}

/** @param {Field} field @returns {string | Field} */
function keyOf(field) {
  if (!field.name) return field;
  return field.type === "checkbox" ? `${field.name}=${field.value}` : field.name;
}

/** @param {Field} field */
function mayBeKept(field) {
  return Boolean(field.name) && field.type !== "file" && !field.matches(SECRET_FIELDS) && !SECRET_TEXT.test(field.value);
}

/** @param {Field} field @returns {Value} */
function heldBy(field) {
  return field.type === "checkbox" ? field.matches(":checked") : field.value;
}

/** @param {Field[]} group A field, or the radio buttons of one name. @returns {Value} */
function defaultOf(group) {
  const [field] = group;
  if (field instanceof HTMLSelectElement) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  if (field.type === "checkbox") return field.hasAttribute("checked");
  if (field.type === "radio") return group.find((each) => each.hasAttribute("checked"))?.value ?? "";
  return field.getAttribute("value") ?? field.defaultValue;
}

/** Says whether the field changed. It may no longer offer that value. @param {Field} field @param {Value} value */
function put(field, value) {
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
    const checked = value === true || value === field.value;
    if (field.checked === checked || (field.type === "radio" && !checked)) return false;
    field.checked = checked;
    return true;
  }
  const offered = field instanceof HTMLSelectElement ? [...field.options].some((option) => option.value === value) : field.type !== "file";
  if (!offered || field.value === value) return false;
  field.value = String(value);
  return true;
}
