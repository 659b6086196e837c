/** @import { Chance } from "../interface.js" */

/** @type {Chance} */
export const chance = {
  follow: () => (type, data, draw) => (type === "dice_rolled" ? { kind: "die", due: [1 + draw.below(6)], recorded: [data.value] } : undefined),
};
