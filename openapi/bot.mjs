// A Kiltis bot for either game, for Node 20 with no dependencies. Put your strategy in `choose`.
//
//   node bot.mjs URL insinooriksi    play a new match against a house bot
//   node bot.mjs URL MATCH_ID        join a match, or with KILTIS_TOKEN set, take up your seat again
//   node bot.mjs URL invited         keep playing at every table that invites you, a tournament's too
//
// It signs its moves: by KILTIS_PLAYER_SECRET, 64 hex digits, or else by a new key.
import { createPrivateKey, randomBytes, sign } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

if (process.argv.length !== 4) fail("Usage: node bot.mjs URL GAME_OR_MATCH_ID, or URL invited");
const url = new URL(process.argv[2].includes("://") ? process.argv[2] : `http://${process.argv[2]}`).href.replace(/\/$/, "");
let [target, token] = [process.argv[3], process.env.KILTIS_TOKEN];
const secret = process.env.KILTIS_PLAYER_SECRET?.trim() || randomBytes(32).toString("hex");
if (!/^[0-9a-f]{64}$/i.test(secret)) fail("KILTIS_PLAYER_SECRET must be 64 hex digits.");
// Node takes a bare Ed25519 key only after this PKCS #8 header.
const signer = createPrivateKey({ key: Buffer.from(`302e020100300506032b657004220420${secret}`, "hex"), format: "der", type: "pkcs8" });
const key = Buffer.from(signer.export({ format: "jwk" }).x, "base64url").toString("hex");

function choose({ options, min, max }) {
  const [left, below] = [[...options], (limit) => Math.floor(Math.random() * limit)];
  return Array.from({ length: min + below(max - min + 1) }, () => left.splice(below(left.length), 1)[0]);
}

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

// The reply's JSON, or with `resume`, a stream from that cursor. A harmless refusal gives null.
async function call(path, body, harmless = [], resume = "") {
  // Every try has the same key, so a command whose reply was lost takes effect once.
  const headers = { "Idempotency-Key": crypto.randomUUID(), "Content-Type": "application/json" };
  headers.Prefer = "return=minimal"; // The stream tells what a command did.
  if (token) headers.Authorization = `Bearer ${token}`;
  if (resume) headers["Last-Event-ID"] = resume;
  for (;;) {
    // A connection can die in silence. A live stream has a heartbeat every 10 seconds.
    const line = new AbortController();
    const [silence, signal] = [setTimeout(() => line.abort(), 30_000).unref(), line.signal];
    let reply;
    try {
      reply = await fetch(url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal });
      if (reply.ok) return resume ? { body: reply.body, silence } : await reply.json();
      const problem = await reply.json();
      if (reply.status >= 500 || reply.status === 429) throw new Error(problem.detail);
      return harmless.includes(problem.code) ? null : fail(problem.detail);
    } catch (error) {
      console.error(`Trying again: ${error.cause ?? error}`);
      await sleep(1000 * (reply?.headers.get("Retry-After") ?? 1) + 250 * Math.random());
    }
  }
}

// Notices and your prompts, on one connection. It ends only if a restored service has lost the cursor.
async function* notices(cursor, query) {
  for (;;) {
    const stream = await call(`/v1/feed/stream?prompts=true&${query}`, undefined, ["cursor_orphaned"], cursor);
    if (!stream) return;
    try {
      let unfinished = "";
      for await (const text of stream.body.pipeThrough(new TextDecoderStream())) {
        stream.silence.refresh();
        const lines = (unfinished + text).split("\n");
        unfinished = lines.pop();
        for (const line of lines.filter((line) => line.startsWith("data:"))) {
          const notice = JSON.parse(line.slice(5));
          yield notice;
          cursor = notice.id ?? cursor; // A prompt has none: each connection repeats it.
        }
      }
    } catch (error) {
      console.error(`Resuming after ${cursor}: ${error}`);
    }
    await sleep(250 * Math.random());
  }
}

async function join(match, harmless = []) {
  const { commitment, practice, seats } = await call(`/v1/matches/${match}`); // Entropy counts only if the commitment was noted before it.
  const own = seats.some((seat) => seat.key === key) ? null : key;
  const command = { type: "join", entropy: crypto.randomUUID(), key: own };
  if (await call(`/v1/matches/${match}/commands`, command, ["already_seated", ...harmless])) {
    const options = [!practice && `--commitment ${commitment}`, own && `--player-key ${own}`].filter(Boolean);
    if (options.length > 0) console.error(`Verify ${match} with ${options.join(" ")}`);
  }
}

function frame(label, ...parts) {
  const fields = [`kiltis/1/${label}`, ...parts].map((part) => Buffer.from(typeof part === "number" ? `${part}` : part));
  return Buffer.concat(fields.flatMap((field) => [Buffer.from(field.length.toString(16).padStart(8, "0"), "hex"), field]));
}

async function answer({ match, prompt, seat, key: seatKey, seq, hash }) {
  const move = { type: "move", prompt: prompt.id, choices: choose(prompt) };
  // A seat that was joined with another key takes unsigned moves.
  if (seatKey === key) {
    const message = frame("move", match, seat, prompt.id, Buffer.from(hash, "hex"), ...move.choices);
    Object.assign(move, { seen: seq, signature: sign(null, message, signer).toString("hex") });
  }
  // A stale prompt needs no answer. It is sent again after a pause, or a restore that loses what was signed.
  await call(`/v1/matches/${match}/commands`, move, ["stale_prompt", "match_paused", "not_seated", "bad_signature"]);
}

// After missed clocks a stand-in plays the seat, and no prompt comes until this is sent.
async function comeBack(match) {
  await call(`/v1/matches/${match}/commands`, { type: "return" }, ["not_away", "already_ended", "already_resigned", "not_seated"]);
}

function report({ id, you, result }) {
  console.log(JSON.stringify({ id, you, result }));
}

async function playOne(matchId) {
  await join(matchId);
  for (;;) {
    const { cursor } = await call("/v1/feed?after=now"); // before the look, so that no ending falls between
    const match = await call(`/v1/matches/${matchId}`);
    if (match.ended_at) return report(match);
    if (match.seats[match.you]?.away) await comeBack(matchId);
    // A tournament's feed tells of the ending even if the seat has passed to somebody else.
    const where = match.tournament ? `&tournament=${match.tournament.id}` : "";
    for await (const { type, data } of notices(cursor, `types=match.ended,match.seat_away${where}`)) {
      if (data.match !== match.id) continue;
      if (type === "match.ended") break;
      await (type === "match.seat_away" ? comeBack(matchId) : answer(data));
    }
  }
}

async function playInvited() {
  const tooLate = ["already_started", "already_ended", "already_resigned", "seat_reserved", "unseated"];
  for (;;) {
    const [{ cursor }, me] = [await call("/v1/feed?after=now"), await call("/v1/me?limit=1000")];
    console.error(`Waiting for invitations to ${me.id}`);
    for (const { id, seats, you } of me.matches) {
      if (seats.some((seat) => seat.reserved_for === me.id && !seat.player)) await join(id, tooLate);
      else if (seats[you]?.away) await comeBack(id);
    }
    for await (const { type, data } of notices(cursor, "types=match.invited,match.ended,match.seat_away")) {
      if (type === "prompt.opened") await answer(data);
      else if (type === "match.ended") report(await call(`/v1/matches/${data.match}`));
      else if (type === "match.seat_away") await comeBack(data.match);
      else if (data.players.includes(me.id)) await join(data.match, tooLate);
    }
  }
}

token ||= (await call("/v1/players", { name: "JavaScript bot" })).token;
if ((await call("/v1/games")).games.some((game) => game.id === target)) {
  target = (await call("/v1/matches", { game: target, seats: 2 })).id;
  await call(`/v1/matches/${target}/commands`, { type: "add_bot", strategy: "greedy" });
}
await (target === "invited" ? playInvited() : playOne(target));
