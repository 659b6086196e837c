// How any one die or shuffle follows from the seed, step by step.

/** @import { Roll, Working } from "./chance.js" */
/** @import { Verdict } from "./verify.js" */

import { BOT_NAMES, nameBots } from "../shared/bot-names.js";
import { field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { filled, t } from "./strings.js";

/** The event that the reader has picked. @type {WeakMap<object, number>} */
const picked = new WeakMap();

/** @type {(verdict: Verdict, redraw: () => void) => Node | null} */
export function workingOf({ record, entries, working, findings }, redraw) {
  const atFault = working?.rolls.find(({ seq }) => seq === findings.fault?.seq);
  if (!working?.rolls.length || (findings.fault && !atFault)) return null;
  const roll = working.rolls.find(({ seq }) => seq === picked.get(record)) ?? atFault ?? working.rolls[0];
  const onchange = (/** @type {{ currentTarget: HTMLSelectElement }} */ { currentTarget }) => {
    picked.set(record, Number(currentTarget.value));
    redraw();
  };
  const bots = new Map(entries.filter(({ type }) => type === "bot_added").map(({ data }) => [data.seat, data.strategy]));
  const option = (/** @type {Roll} */ { kind, seq, seat }) => {
    const given = typeof seat === "number" && record.unsigned?.seat_names?.[seat];
    const bot = bots.get(seat);
    const { name } = typeof given === "string" ? nameBots("", { bot: Object.hasOwn(BOT_NAMES, bot) && bot, name: given }) : {};
    return [seq, filled(t.rollName, t.kinds[kind], seq) + (name ? ` · ${name}` : "")];
  };
  return h(
    "details.working",
    h("summary", t.how),
    field(t.roll, select({ onchange }, working.rolls.map(option), roll.seq)),
    h("ol", steps(record.seed, working, roll)),
  );
}

/** @type {(seed: string, working: Working, roll: Roll) => unknown[]} */
function steps(seed, { practice, commitment, entropies, key }, { kind, draw, due, recorded }) {
  const { first } = draw;
  const agrees = JSON.stringify(due) === JSON.stringify(recorded);
  return [
    practice ? step(t.stepPracticeKey, key) : [step(t.stepCommitment, commitment), step(t.stepSeed, seed), step(filled(t.stepKey, entropies), key)],
    first && step(filled(t.stepBlock, draw.purpose, draw.counter), marked(first.block, first.word)),
    first && h("li", filled(t.stepWord, first.word, first.among, first.word % first.among)),
    step(t.stepResult[kind], h("strong", listed(due))),
    agrees ? h("li", t.agrees) : step(t.differs, h("strong", listed(recorded))),
  ];
}

/** @type {(text: string, value: unknown) => Node} */
function step(text, value) {
  return h("li", text, " ", h("code", value));
}

/** @type {(block: string, word: number) => unknown[]} */
function marked(block, word) {
  return (block.match(/.{8}/g) ?? []).map((digits) => (Number.parseInt(digits, 16) === word ? h("mark", digits) : digits));
}

/** @param {unknown[]} values */
function listed(values) {
  return values.map((value) => (typeof value === "string" ? value : JSON.stringify(value))).join(", ");
}
