// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Over plain HTTP a browser has no `crypto.subtle` to ask.

const BLOCK = 64;
const PRIMES = Array.from({ length: 310 }, (_, place) => place + 2).filter((number, _, all) => all.every((by) => by >= number || number % by));

/** The first 32 bits after the point. */
const fraction = (/** @type {number} */ root) => (root % 1) * 2 ** 32;
const FIRST_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  view.setUint32(padded.length - 8, Math.floor(message.length / 2 ** 29));
  view.setUint32(padded.length - 4, message.length * 8);

  const state = FIRST_STATE.slice();
  const schedule = new Int32Array(64);
  for (let start = 0; start < padded.length; start += BLOCK) {
    for (let i = 0; i < 16; i++) schedule[i] = view.getInt32(start + 4 * i);
    compress(state, schedule);
  }
  for (const [i, word] of state.entries()) view.setInt32(4 * i, word);
  return padded.slice(0, 32);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @type {(pad: number, rest: Uint8Array) => Uint8Array} */
  const keyed = (pad, rest) => {
    const whole = new Uint8Array(BLOCK + rest.length).fill(pad);
    whole.set(short.map((byte) => byte ^ pad));
    whole.set(rest, BLOCK);
    return sha256(whole);
  };
  return keyed(0x5c, keyed(0x36, message));
}

/**
 * @param {Int32Array} state
 * @param {Int32Array} schedule Its first 16 words are the block.
 */
function compress(state, schedule) {
  for (let i = 16; i < 64; i++) {
    const [far, near] = [schedule[i - 15], schedule[i - 2]];
    schedule[i] = schedule[i - 16] + (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + schedule[i - 7] + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[i] + schedule[i];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [h, g, f, e, d, c, b, a] = [g, f, e, (d + first) | 0, c, b, a, (first + second) | 0];
  }
  for (const [i, word] of [a, b, c, d, e, f, g, h].entries()) state[i] += word;
}

/** @type {(word: number, bits: number) => number} */
function turn(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}
