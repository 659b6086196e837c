// The bytes that are hashed and signed, as docs/verification.md gives them. The self-contained check holds this too, so it imports nothing.

/** @typedef {Uint8Array | string | number} Part */

/**
 * The label and each part, each after its length in four big-endian bytes.
 * @param {string} label
 * @param {...Part} parts
 */
export function frame(label, ...parts) {
  const fields = [`kiltis/1/${label}`, ...parts].map(bytesOfPart);
  const whole = new Uint8Array(fields.reduce((length, field) => length + 4 + field.length, 0));
  const lengths = new DataView(whole.buffer);
  let place = 0;
  for (const field of fields) {
    lengths.setUint32(place, field.length);
    whole.set(field, place + 4);
    place += 4 + field.length;
  }
  return whole;
}

/** @param {Part} part */
function bytesOfPart(part) {
  if (part instanceof Uint8Array) return part;
  if (typeof part !== "string" && !Number.isSafeInteger(part)) throw new TypeError(`A part is bytes, text or an integer, and ${part} is not.`);
  return new TextEncoder().encode(String(part));
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Throws at anything but lower-case hex.
 * @param {string} text
 */
export function fromHex(text) {
  if (typeof text !== "string" || text.length % 2 || /[^0-9a-f]/.test(text)) throw new TypeError("Expected pairs of lower-case hex digits.");
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
