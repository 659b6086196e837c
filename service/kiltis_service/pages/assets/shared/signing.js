// The signed-in player's key on this device, and their moves signed with it. Whatever goes wrong here, the move goes unsigned.

import { secondsUntil } from "./clock.js";
import { inStore, within } from "./database.js";
import { frame, fromHex, hex } from "./frames.js";
import { identity } from "./identity.js";

/** @typedef {{ publicKey: string, privateKey: CryptoKey }} OwnKey */

const MAKING_MS = 3000;
const PATIENCE_MS = 1000;
/** For a move near its deadline, and once storage or WebCrypto has been slow. */
const HURRY_MS = 50;
const LAST_SECONDS = 3;

/** @type {Map<string, Promise<OwnKey | undefined>>} By player. */
const keys = new Map();
let slow = false;

/** In hex. The key is made at the first asking. Undefined where this browser cannot make or keep one, as over plain HTTP. */
export async function ownPublicKey() {
  return crypto.subtle && (await within(MAKING_MS, ownKey()))?.publicKey;
}

/**
 * Fetches the key ahead of the first move, which then need not wait for it.
 * @param {any} match
 */
export function prepareToSign(match) {
  if (crypto.subtle && seatKey(match)) promptly(ownKey());
}

/**
 * A promise of the command with its signature, or as it was. Null if it is not one to sign.
 * @param {{ type: string, prompt?: number, choices?: string[] }} command
 * @param {any} match As the service last gave it, so that its `hash` is that of its `seq`.
 */
export function signed(command, match) {
  if (!["move", "resign"].includes(command.type) || !crypto.subtle || !seatKey(match)) return null;
  const hurry = Boolean(match.deadline) && !match.pause && secondsUntil(match.deadline) <= LAST_SECONDS;
  return promptly(signatureOf(command, match), hurry).then((signature) => (signature ? { ...command, seen: match.seq, signature } : command));
}

/**
 * As `signed`, for a command whose signature was refused and may only have grown old: a resignation that has waited behind a move.
 * @param {{ type: string, seen?: number, signature?: string }} command
 * @param {{ code?: string }} refusal
 * @param {any} match
 */
export function signedAgain({ seen, signature: _, ...rest }, { code }, match) {
  return code === "bad_signature" && seen && seen < match.seq ? signed(rest, match) : null;
}

/**
 * What to send after a refusal of the command's key or signature, or else null. Neither a faulty signer, nor a rival who has
 * joined with a copy of this key, may cost a move or a seat.
 * @param {{ key?: string, seen?: number, signature?: string }} command
 * @param {{ code?: string }} refusal
 */
export function withoutKey({ key, seen: _, signature, ...rest }, { code }) {
  return (key || signature) && (code === "bad_signature" || code === "key_taken") ? rest : null;
}

/**
 * @param {{ type: string, prompt?: number, choices?: string[] }} command
 * @param {any} match
 */
async function signatureOf({ type, prompt = 0, choices = [] }, match) {
  const key = await ownKey();
  if (!key || key.publicKey !== seatKey(match)) return undefined;
  const seen = fromHex(match.hash);
  const message = type === "move" ? frame("move", match.id, match.you, prompt, seen, ...choices) : frame("resign", match.id, match.you, seen);
  return hex(new Uint8Array(await crypto.subtle.sign("Ed25519", key.privateKey, message)));
}

/** @param {any} match */
function seatKey(match) {
  return match.seats[match.you]?.key;
}

/**
 * @template T
 * @param {Promise<T>} work
 */
async function promptly(work, hurry = false) {
  const outcome = await within(slow || hurry ? HURRY_MS : PATIENCE_MS, work);
  slow = outcome === undefined;
  return outcome;
}

function ownKey() {
  const player = identity().id;
  const key =
    keys.get(player) ??
    keptKey(player).catch(() => {
      keys.delete(player);
      return undefined;
    });
  keys.set(player, key);
  return key;
}

/**
 * Only a key that has come back from storage is used: one that lasts no longer than the page would leave its seat unproven.
 * @param {string} player
 * @returns {Promise<OwnKey | undefined>}
 */
async function keptKey(player) {
  const read = () => inStore("keys", "readonly", (store) => store.get(player));
  const kept = await read();
  if (kept) return kept;
  const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]));
  const publicKey = hex(new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey)));
  // `add` fails if another tab has just made one, and then that is the key.
  await inStore("keys", "readwrite", (store) => store.add({ publicKey, privateKey: pair.privateKey }, player)).catch(() => {});
  return read();
}
