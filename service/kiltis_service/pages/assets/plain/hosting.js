// Hosting any game: its options are a form made from their JSON Schema.

/** @import { Hosting, Offer } from "../games/interface.js" */

import { checkbox, field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { inWords } from "../shared/format.js";
import { strings } from "../shared/language.js";

/** @typedef {{ type?: string, enum?: unknown[], minimum?: number, maximum?: number, description?: string }} Schema */

const t = strings({
  options: { en: "Options of the game", fi: "Pelin asetukset" },
});

// Keeps an option such as `seats` apart from the form's own fields.
const PREFIX = "option.";

/** @type {Hosting} */
export const hosting = {
  tableFields: optionFields,
  tournamentFields: optionFields,
  optionsIn: async (form, offer) => Object.fromEntries(settable(offer).map(([name, schema]) => [name, optionValue(schema, form[PREFIX + name])])),
  tieBreak: null,
  scoringHelp: () => null,
  cardsToPrint: () => null,
};

/**
 * The options that one control can set. The others keep their defaults.
 * @param {Offer} offer
 */
function settable(offer) {
  const { properties = {}, $defs = {} } = offer.options;
  /** @type {[string, Schema][]} */
  const options = Object.entries(properties).map(([name, schema]) => [name, { ...$defs[schema.$ref?.split("/").at(-1)], ...schema }]);
  return options.filter(([, schema]) => schema.enum || ["boolean", "integer", "number", "string"].includes(schema.type ?? ""));
}

/** @param {Offer} offer */
function optionFields(offer) {
  const fields = settable(offer).map(([name, schema]) => optionField(name, schema, offer.default_options[name]));
  return fields.length > 0 && h("details", { key: `${offer.id} options` }, h("summary", t.options), h("div.stack.tight", fields));
}

/**
 * @param {string} option
 * @param {Schema} schema
 * @param {unknown} value
 */
function optionField(option, schema, value) {
  const [label, name] = [inWords(option), PREFIX + option];
  if (schema.type === "boolean") return checkbox(label, { name, checked: value });
  const choices = schema.enum?.map((choice) => [String(choice), String(choice)]);
  const step = schema.type === "integer" ? 1 : "any";
  const numeric = schema.type !== "string" && { type: "number", required: true, min: schema.minimum, max: schema.maximum, step, oninvalid: unfold };
  return field(label, choices ? select({ name }, choices, value) : h("input", { name, value, ...numeric }), schema.description);
}

/**
 * A browser cannot say what is wrong with a field that is folded away.
 * @param {Event & { currentTarget: Element }} event
 */
function unfold(event) {
  event.currentTarget.closest("details")?.setAttribute("open", "");
}

/**
 * @param {Schema} schema
 * @param {string | File | undefined} typed
 */
function optionValue(schema, typed) {
  if (schema.type === "boolean") return typed !== undefined;
  if (schema.enum) return schema.enum.find((choice) => String(choice) === typed);
  return schema.type === "string" ? typed : Number(typed);
}
