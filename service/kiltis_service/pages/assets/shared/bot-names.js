// House bots' names in the reader's language. The service gives them in English, as "Greedy bot 2".

import { strings } from "./language.js";

export const BOT_NAMES = strings({
  expert: { en: "Expert bot", fi: "Taitava botti" },
  greedy: { en: "Greedy bot", fi: "Ahne botti" },
  random: { en: "Random bot", fi: "Arpova botti" },
});

/**
 * For `JSON.parse`, so that no page can show, sort or search the English one. A host's own name for a bot stays.
 * @param {string} _key
 * @param {any} value
 */
export function nameBots(_key, value) {
  const number = value?.bot && value.name?.match(new RegExp(`^${value.bot} bot (\\d+)$`, "i"))?.[1];
  return number && BOT_NAMES[value.bot] ? { ...value, name: `${BOT_NAMES[value.bot]} ${number}` } : value;
}
