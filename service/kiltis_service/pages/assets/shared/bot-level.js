// How well the house bots play. The browser remembers the choice, for the lobby and the waiting room alike.

import { segmented } from "./controls.js";
import { strings } from "./language.js";
import { recall, remember } from "./storage.js";

const STORED_AS = "botLevel";
const STRATEGIES = /** @type {const} */ (["random", "greedy", "expert"]);

const t = strings({
  level: { en: "Bots’ level", fi: "Bottien taso" },
  random: { en: "Easy", fi: "Helppo" },
  greedy: { en: "Normal", fi: "Tavallinen" },
  expert: { en: "Hard", fi: "Vaikea" },
});

export function chosenStrategy() {
  const stored = recall(STORED_AS);
  return STRATEGIES.find((strategy) => strategy === stored) ?? "greedy";
}

/**
 * @param {string} name Its own on the page.
 * @param {() => void} redraw
 */
export function levelChoice(name, redraw) {
  const levels = STRATEGIES.map((strategy) => [strategy, t[strategy]]);
  return segmented(t.level, name, levels, chosenStrategy(), (/** @type {string} */ strategy) => {
    remember(STORED_AS, strategy);
    redraw();
  });
}
