// Numbers as people type them. A number field would take only its browser's decimal mark.

export const DECIMAL = "\\s*[\\-−]?\\d{1,6}([.,]\\d+)?\\s*";

/** Null for an empty field. */
export function numberIn(typed) {
  return typed.trim() ? Number(typed.replace(",", ".").replace("−", "-")) : null;
}
