// Checking one record from end to end, in all but the rules of its game.

/** @import { Receipt, SentMove } from "../shared/witness.js" */
/** @import { MatchRecord } from "./reading.js" */

import { checkChain } from "./chain.js";
import { checkChance } from "./chance.js";
import { signatureCheck } from "./ed25519.js";
import { Findings } from "./findings.js";
import { checkCommitment, checkOwnPart, checkSent, checkShown } from "./own.js";
import { checkSeats } from "./seats.js";
import { checkPlayers, checkReceipts, checkSeal } from "./signatures.js";

/**
 * What the reader knows apart from the record.
 * @typedef {object} Known
 * @property {boolean} onDevice Whether this device noted it during the match. If not, somebody has given it.
 * @property {boolean} [onlyTheseKeys] Whether a seal by none of `serverKeys` fails. A server may take a new key during a match.
 * @property {string | null} commitment
 * @property {string | null} entropy
 * @property {string | null} publicKey The player's own.
 * @property {string[]} serverKeys
 * @property {Receipt[]} receipts This match's.
 * @property {SentMove[]} [sent]
 * @property {{ id: string, game: string, practice: boolean, you: number | null, result: { seat: number, rank: number, score: number }[] | null }} [shown] The match on the page.
 *
 * @typedef {Awaited<ReturnType<typeof checkRecord>>} Verdict
 */

/**
 * @param {MatchRecord} record
 * @param {Known} known
 */
export async function checkRecord(record, known) {
  const [findings, isSigned] = [new Findings(), await signatureCheck()];
  if (known.shown && known.shown.id !== record.match) findings.fail(1, "otherMatch");
  const entries = checkChain(record, findings);
  const whole = !findings.fault;
  checkSeats(entries, findings);
  if (entries.length > 0) checkCommitment(entries[0], known, findings);
  const working = entries.length > 0 ? checkChance(record, entries, findings) : null;
  await checkReceipts(record, known, isSigned, findings);
  await checkPlayers(record.match, entries, isSigned, findings);
  if (whole) checkSent(entries, known.sent ?? [], findings);
  if (whole) checkOwnPart(entries, known, Boolean(isSigned), findings);
  if (whole && known.shown) checkShown(entries, known.shown, findings);
  await checkSeal(record, known, isSigned, findings);
  findings.leaveOpen("rules");
  return { record, entries, findings, working };
}
