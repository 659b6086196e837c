// From a file's bytes to the records, receipts, keys and commitments in it.

/** @import { Receipt } from "../shared/witness.js" */
/** @import { Complaint } from "./strings.js" */

import { BadJson, jsonValues } from "./json.js";
import { isHex } from "./scheme.js";

/**
 * @typedef {object} MatchRecord
 * @property {string} match
 * @property {string} seed
 * @property {string} public_key
 * @property {{ seq: number, hash: string, key_id: string, signature: string }} seal
 * @property {string | null} [deck]
 * @property {{ body: string, hash: string }[]} events
 * @property {{ seat_names?: unknown[] }} [unsigned]
 *
 * @typedef {{ match: string, commitment: string, entropy: string | null, publicKey: string | null, serverKeys: string[] }} Noted What a device saw of a match.
 * @typedef {{ records: MatchRecord[], receipts: Receipt[], keys: string[], noted: Noted[], wholes: number }} Papers `wholes` counts the records of tournaments and dockets.
 */

const RECORD = { match: "string", seed: "string", public_key: "string" };
const SEAL = { seq: "number", hash: "string", key_id: "string", signature: "string" };
const EVENT = { body: "string", hash: "string" };
const RECEIPT = { ...SEAL, ...EVENT, match: "string", previous_hash: "string", salt: "string" };

export class Unreadable extends Error {
  /**
   * @param {Complaint} complaint
   * @param {string} detail
   */
  constructor(complaint, detail = "") {
    super(complaint);
    this.complaint = complaint;
    this.detail = detail;
  }
}

/**
 * A file is known by what it holds, whatever its name. Never nothing.
 * @param {Uint8Array} bytes
 * @returns {Papers}
 */
export function readPapers(bytes) {
  const text = decoded(bytes).trim();
  /** @type {Papers} */
  const papers = { records: [], receipts: [], keys: [], noted: [], wholes: 0 };
  if (!text) throw new Unreadable("empty");
  const keys = keysIn(text);
  if (keys) return { ...papers, keys };
  try {
    for (const value of jsonValues(text).flat()) sortInto(papers, value);
  } catch (error) {
    throw error instanceof BadJson ? new Unreadable(error.slip) : error;
  }
  if (papers.records.length + papers.receipts.length + papers.keys.length + papers.noted.length + papers.wholes === 0) throw new Unreadable("empty");
  return papers;
}

/**
 * Keys or a commitment as people type and paste them, or null if the text is anything else.
 * @param {string} text
 */
export function keysIn(text) {
  const digits = text.toLowerCase().replace(/[\s\p{Cf}",]/gu, "");
  return digits.length % 64 || /[^0-9a-f]/.test(digits) ? null : [...(digits.match(/.{64}/g) ?? [])];
}

/** @param {Uint8Array} bytes */
function decoded(bytes) {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // With a byte-order mark it is UTF-8 all the same, cut inside a letter.
    return new TextDecoder(first === 0xef ? "utf-8" : "windows-1252").decode(bytes);
  }
}

/** @type {(papers: Papers, value: any) => void} */
function sortInto(papers, value) {
  if (value?.format === "kiltis-tournament/1") {
    if (!Array.isArray(value.matches)) throw new Unreadable("malformed", "matches");
    papers.wholes++;
    for (const match of value.matches) papers.records.push(recordFrom(match));
  } else if (value?.format === "kiltis-docket/1") {
    papers.wholes++;
    if (value.match_record) papers.records.push(recordFrom(value.match_record));
  } else if (String(value?.format).startsWith("kiltis-")) papers.records.push(recordFrom(value));
  else if (value?.receipt || value?.previous_hash) papers.receipts.push(shaped(value.receipt ?? value, RECEIPT));
  else if (Array.isArray(value?.server_keys)) papers.noted.push(notedFrom(value));
  else if (Array.isArray(value?.keys)) papers.keys.push(...value.keys.map(keyFrom));
  else if (value?.key || typeof value === "string") papers.keys.push(keyFrom(value));
  else if (value?.status && value.code) throw new Unreadable("errorReply", String(value.detail).slice(0, 300));
  else throw new Unreadable("unknown");
}

/** @type {(value: any) => MatchRecord} */
function recordFrom(value) {
  if (value?.format !== "kiltis-record/1") throw new Unreadable("otherFormat", String(value?.format).slice(0, 40));
  shaped(value.seal, SEAL, "seal.");
  if (!Array.isArray(value.events)) throw new Unreadable("malformed", "events");
  for (const [place, event] of value.events.entries()) shaped(event, EVENT, `events[${place}].`);
  if (typeof (value.deck ?? "") !== "string") throw new Unreadable("malformed", "deck");
  return shaped(value, RECORD);
}

/** @type {(value: any) => Noted} */
function notedFrom(value) {
  const { match, commitment, entropy, player_key: key, server_keys: keys } = shaped(value, { match: "string", commitment: "string" });
  return { match, commitment, entropy: entropy ? String(entropy) : null, publicKey: key ? keyFrom(key) : null, serverKeys: keys.map(keyFrom) };
}

/** @param {any} value */
function keyFrom(value) {
  const key = String(value?.key ?? value).toLowerCase();
  if (!isHex(key)) throw new Unreadable("malformed", "key");
  return key;
}

/** @type {(value: any, shape: Record<string, string>, path?: string) => any} */
function shaped(value, shape, path = "") {
  for (const [name, type] of Object.entries(shape)) {
    if (typeof value?.[name] !== type || (type === "number" && !Number.isSafeInteger(value[name]))) throw new Unreadable("malformed", path + name);
  }
  return value;
}
