// Ed25519 is the browser's to check. Over plain HTTP, and in older browsers, nothing can.

import { fromHex } from "../shared/frames.js";
import { isHex } from "./scheme.js";

/** @typedef {(publicKey: string, message: Uint8Array<ArrayBuffer>, signature: string) => Promise<boolean>} SignatureCheck */

// The curve's base point, which any browser that knows Ed25519 takes as a key.
const SOME_KEY = `58${"66".repeat(31)}`;

/** @returns {Promise<SignatureCheck | null>} */
export async function signatureCheck() {
  const imported = async (/** @type {string} */ key) => crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
  if (!(await imported(SOME_KEY).catch(() => null))) return null;
  return async (publicKey, message, signature) => {
    const key = isHex(signature, 64) && (await imported(publicKey).catch(() => null));
    return key ? crypto.subtle.verify("Ed25519", key, fromHex(signature), message) : false;
  };
}
