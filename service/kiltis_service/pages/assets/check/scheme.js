// The hashes and draws of docs/verification.md.

/** @import { Part } from "../shared/frames.js" */

import { frame, fromHex, hex } from "../shared/frames.js";
import { hmac, sha256 } from "./sha256.js";

/** `H` @type {(label: string, ...parts: Part[]) => Uint8Array} */
export const digest = (label, ...parts) => sha256(frame(label, ...parts));

/** `M` @type {(key: Uint8Array, label: string, ...parts: Part[]) => Uint8Array} */
export const keyed = (key, label, ...parts) => hmac(key, frame(label, ...parts));

/** @type {(text: unknown, bytes?: number) => boolean} */
export const isHex = (text, bytes = 32) => typeof text === "string" && text.length === 2 * bytes && !/[^0-9a-f]/.test(text);

/** @type {(publicKey: string) => string} */
export const keyId = (publicKey) => hex(digest("key-id", fromHex(publicKey)).subarray(0, 8));

/** One event's chance. */
export class Draw {
  /** How the first number came about, to show to a reader. @type {{ block: string, word: number, among: number } | null} */
  first = null;
  #words;

  /**
   * @param {Uint8Array} key
   * @param {string} purpose
   * @param {number} counter
   */
  constructor(key, purpose, counter) {
    this.purpose = purpose;
    this.counter = counter;
    this.#words = words(key, purpose, counter);
  }

  /** @param {number} among */
  below(among) {
    if (!(among >= 1)) throw new RangeError("There is nothing to draw from.");
    for (;;) {
      const { block, word } = this.#words.next().value;
      if (word >= 2 ** 32 - (2 ** 32 % among)) continue;
      this.first ??= { block: hex(block), word, among };
      return word % among;
    }
  }

  /** @template Item @param {Item[]} items */
  shuffle(items) {
    const order = [...items];
    for (let i = order.length - 1; i > 0; i--) {
      const other = this.below(i + 1);
      [order[i], order[other]] = [order[other], order[i]];
    }
    return order;
  }
}

/** @type {(key: Uint8Array, purpose: string, counter: number) => Generator<{ block: Uint8Array, word: number }, never>} */
function* words(key, purpose, counter) {
  for (let i = 0; ; i++) {
    const block = keyed(key, "chance", purpose, counter, i);
    for (let start = 0; start < block.length; start += 4) yield { block, word: new DataView(block.buffer).getUint32(start) };
  }
}
