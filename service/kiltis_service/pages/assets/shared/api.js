// The API client. It repeats a request only when that is safe: a read, or a command with an Idempotency-Key.

import { nameBots } from "./bot-names.js";
import { backOff, setReachable } from "./connection.js";
import { hex } from "./frames.js";
import { identity, setIdentity } from "./identity.js";
import { recall, remember } from "./storage.js";

const TIMEOUT_MS = 15_000;
const TRIES = 4;

/** The reason to abort with when a response is no longer wanted. */
export const HUNG_UP = "hung up";

/** A problem document, or with status 0 and code "offline", no answer at all. */
export class ApiError extends Error {
  constructor({ status, code, detail, faults = [], fault_details: faultDetails = [], params = {} }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { status, code, detail, faults, faultDetails, params, retryAfter });
  }

  /** The same request may succeed later, and may have taken effect already. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export function get(path, query) {
  return request("GET", path, { query });
}

/** Every item of a paged list, such as `getAll(path, "events")`. */
export async function getAll(path, plural, query = {}) {
  const items = [];
  let after = query.after;
  do {
    const page = await get(path, { limit: 1000, ...query, after });
    items.push(...page[plural]);
    after = page.next;
  } while (after);
  return items;
}

/** Sent once, for routes that take no Idempotency-Key. */
export function post(path, body, options) {
  return request("POST", path, { body, ...options });
}

/** Sent under one Idempotency-Key until it is answered, or has failed a few times. */
export function command(path, body, options) {
  return request("POST", path, { body, key: randomHex(), ...options });
}

/**
 * Options: `query`; `body`, sent as JSON unless it is a Blob; `key`; `token`, in place of the signed-in
 * one; `read`, one of "json", "text" and "blob"; `tries`; `tagged`, for a reply with an ETag.
 */
export async function request(method, path, options = {}) {
  const tries = options.tries ?? (method === "GET" || options.key ? TRIES : 1);
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(method, path, options);
    } catch (error) {
      // A fault in the service may pass too, but one that stays must not hold up the commands behind it.
      const worthAnother = error.passing || (error.status === 500 && options.key && failures + 1 < TRIES);
      if (!worthAnother || failures + 1 >= tries) throw error;
      await backOff(failures, error.retryAfter);
    }
  }
}

async function attempt(method, path, { read = "json", ...options }) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), options.body instanceof Blob ? 4 * TIMEOUT_MS : TIMEOUT_MS);
  try {
    const response = await open(method, path, { ...options, signal: patience.signal });
    if (response.status === 204) return null;
    return await (read === "json" ? response.text().then((text) => JSON.parse(text, nameBots)) : response[read]()).catch(unanswered);
  } finally {
    clearTimeout(timer);
  }
}

/** One request, up to a successful response's headers. It outlasts a replacement of the signed-in token. */
export async function open(method, path, options) {
  if (options.token !== undefined) return send(method, path, options);
  await finishReplacing().catch(() => {});
  const me = identity();
  try {
    return await send(method, path, { ...options, token: me?.token });
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    await finishReplacing();
    if (identity()?.id !== me?.id || identity()?.token === me?.token) throw error;
    return open(method, path, options);
  }
}

/** The key is written down first. If the reply is lost, the next request of any tab asks for it again. */
export function replaceToken() {
  const { token } = identity();
  if (recall("replacing")?.token !== token) remember("replacing", { token, key: randomHex() });
  return finishReplacing(TRIES);
}

let replacing = null;

async function finishReplacing(tries = 1) {
  const begun = recall("replacing");
  if (!begun) return;
  if (begun.token !== identity()?.token) return void remember("replacing", null);
  replacing ??= request("POST", "/v1/me/token", { ...begun, tries })
    .then(
      ({ token }) => {
        if (identity()?.token === begun.token) setIdentity({ ...identity(), token });
        remember("replacing", null);
      },
      (error) => {
        if (!error.passing && error.status !== 500) remember("replacing", null);
        throw error;
      },
    )
    .finally(() => (replacing = null));
  await replacing;
}

async function send(method, path, { query = {}, body, key, token, signal, tagged }) {
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Idempotency-Key"] = key;
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const url = given.length ? `${path}?${new URLSearchParams(given)}` : path;
  const response = await fetch(url, { method, headers, body, signal, cache: tagged ? "no-cache" : "no-store" }).catch(unanswered);
  setReachable(response.status < 502);
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const fromProxy = { code: response.status < 502 ? "unreadable" : "offline", detail: `HTTP ${response.status}` };
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  throw new ApiError({ ...(problem?.code ? problem : fromProxy), status: response.status }, retryAfter);
}

function unanswered(cause) {
  // A stream that we hung up on ourselves says nothing about the network.
  if (cause !== HUNG_UP) setReachable(false);
  throw new ApiError({ status: 0, code: "offline", detail: String(cause) });
}

/** crypto.randomUUID needs HTTPS, and a guild room's laptop serves plain HTTP. */
export function randomHex(bytes = 16) {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)));
}
