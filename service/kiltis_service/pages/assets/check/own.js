// The record against what its reader knew beforehand: the commitment, and their own entropy, key and moves.

/** @import { SentMove } from "../shared/witness.js" */
/** @import { Entry } from "./chain.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Known } from "./verify.js" */

import { hex } from "../shared/frames.js";
import { digest } from "./scheme.js";
import { isByPlayer, joinsAtStart } from "./seats.js";

/** @type {(created: Entry, known: Known, findings: Findings) => void} */
export function checkCommitment(created, { commitment, onDevice }, findings) {
  if (!commitment) findings.leaveOpen(onDevice ? "noCommitmentSeen" : "noCommitmentGiven");
  else if (commitment === created.data.commitment) findings.hold(onDevice ? "commitmentSeen" : "commitmentGiven");
  else findings.fail(1, "commitment");
}

/**
 * A record can be sound and yet not be of the match that the page showed.
 * @type {(entries: Entry[], shown: NonNullable<Known["shown"]>, findings: Findings) => void}
 */
export function checkShown(entries, shown, findings) {
  const [created, ended] = [entries[0], entries[entries.length - 1]];
  const recorded = Array.isArray(ended.data.result) ? ended.data.result.map((/** @type {any} */ each) => [each?.seat, each?.rank, each?.score_milli]) : [];
  const onScreen = (shown.result ?? []).map(({ seat, rank, score }) => [seat, rank, Math.round(score * 1000)]);
  const inAnyOrder = (/** @type {unknown[]} */ rows) => String(rows.map((row) => JSON.stringify(row)).sort());
  if (created.data.game !== shown.game || Boolean(created.data.practice_key) !== shown.practice) findings.fail(1, "otherMatch");
  if (inAnyOrder(recorded) !== inAnyOrder(onScreen)) findings.fail(ended.seq, "otherResult");
}

/**
 * A receipt is the server's word on what it was sent. These are the device's own.
 * @type {(entries: Entry[], sent: SentMove[], findings: Findings) => void}
 */
export function checkSent(entries, sent, findings) {
  for (const { seat, prompt, choices } of sent) {
    const made = entries.find(({ type, data }) => type === "move_made" && data.seat === seat && data.prompt === prompt);
    if (made?.data.by !== "player" || JSON.stringify(made.data.choices) !== JSON.stringify(choices)) findings.fail(made?.seq ?? entries.length, "ownMove");
  }
}

/** @type {(entries: Entry[], known: Known, signaturesChecked: boolean, findings: Findings) => void} */
export function checkOwnPart(entries, known, signaturesChecked, findings) {
  const join = ownJoin(entries, known, findings);
  // The same player may have left, and joined again from elsewhere.
  const seated = join && [...joinsAtStart(entries).values()].find(({ data }) => data.player === join.data.player);
  const holdsSeat = join && seated === join;
  if (!entries[0].data.practice_key) {
    if (holdsSeat && known.entropy) findings.hold("entropy");
    else if (join && !holdsSeat && (seated || Number.isInteger(known.shown?.you))) findings.leaveOpen("seatRetaken");
    else findings.leaveOpen(known.onDevice ? "noEntropyAdded" : "noEntropyGiven");
  }

  const receipted = new Set(known.receipts.map(({ seq }) => seq));
  const signedByKey = (/** @type {Entry} */ { data }) => signaturesChecked && holdsSeat && known.publicKey && data.seat === join.data.seat && data.signature;
  const own = new Set(entries.filter((entry) => isByPlayer(entry) && (receipted.has(entry.seq) || signedByKey(entry))));
  findings.hold("ownMoves", own.size);

  const seats = new Set([known.shown?.you, seated?.data.seat, ...[...own].map(({ data }) => data.seat)]);
  const rest = entries.filter((entry) => Number.isInteger(entry.data.seat) && seats.has(entry.data.seat) && !own.has(entry));
  const unproven = rest.filter(isByPlayer);
  findings.lastUnproven = unproven.at(-1)?.seq ?? null;
  findings.leaveOpen(known.onDevice ? "movesElsewhere" : "movesUnproven", unproven.length);
  if (own.size + unproven.length === 0) findings.leaveOpen(known.onDevice ? "noMovesMade" : "noMovesGiven");
  findings.leaveOpen("timeouts", rest.filter(({ type, data }) => type === "move_made" && data.by !== "player").length);
}

/**
 * The last join with this entropy and key. The service took it, so a record without it is false.
 * @type {(entries: Entry[], known: Known, findings: Findings) => Entry | undefined}
 */
function ownJoin(entries, { entropy, publicKey, shown }, findings) {
  if (!entropy && !publicKey) return undefined;
  const joins = entries.filter(({ type }) => type === "player_joined");
  const entropyHash = entropy && hex(digest("entropy", entropy));
  const withEntropy = joins.filter(({ data }) => !entropy || data.entropy_hash === entropyHash);
  const withBoth = withEntropy.filter(({ data }) => !publicKey || data.key === publicKey);
  const join = withBoth.findLast(({ data }) => data.seat === shown?.you) ?? withBoth.at(-1);
  const due = joins.findLast(({ data }) => data.seat === shown?.you) ?? entries.find(({ type }) => type === "match_started") ?? entries[entries.length - 1];
  if (!join) findings.fail(due.seq, entropy && withEntropy.length === 0 ? "entropy" : "playerKey");
  return join;
}
