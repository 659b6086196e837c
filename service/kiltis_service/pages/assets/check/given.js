// Checking whatever files and keys somebody has given, which may be of many matches.

/** @import { MatchRecord, Papers } from "./reading.js" */
/** @import { Known, Verdict } from "./verify.js" */

import { filled, t } from "./strings.js";
import { checkRecord } from "./verify.js";

/**
 * @typedef {{ commitment: string | null, playerKey: string | null, serverKeys: string[] }} Typed
 * @typedef {{ text: string, bad?: boolean }} Remark
 */

const LONGEST_FREEZE_MS = 50;

/**
 * @param {Papers[]} files
 * @param {Typed} typed
 * @param {AbortSignal} outdated
 * @returns {Promise<{ verdicts: Verdict[], remarks: Remark[] }>}
 */
export async function checkGiven(files, typed, outdated) {
  const [records, receipts, noted] = [files.flatMap((file) => file.records), files.flatMap((file) => file.receipts), files.flatMap((file) => file.noted)];
  const keys = [...files.flatMap((file) => file.keys), ...typed.serverKeys];
  const matches = new Set(records.map(({ match }) => match));
  // Among many matches, a commitment or a player's key is for those that name it.
  /** @type {(record: MatchRecord, field: string, value: string | null) => boolean} */
  const isFor = (record, field, value) => value !== null && (matches.size === 1 || record.events.some(({ body }) => body.includes(`"${field}":"${value}"`)));

  /** @type {Verdict[]} */
  const verdicts = [];
  let restedAt = performance.now();
  for (const record of records) {
    const seen = noted.find(({ match }) => match === record.match);
    /** @type {Known} */
    const known = {
      onDevice: false,
      commitment: isFor(record, "commitment", typed.commitment) ? typed.commitment : (seen?.commitment ?? null),
      publicKey: isFor(record, "key", typed.playerKey) ? typed.playerKey : (seen?.publicKey ?? null),
      entropy: seen?.entropy ?? null,
      serverKeys: keys.length > 0 ? keys : (seen?.serverKeys ?? []),
      onlyTheseKeys: keys.length > 0,
      receipts: receipts.filter(({ match }) => match === record.match),
    };
    verdicts.push(await checkRecord(record, known));
    if (performance.now() - restedAt < LONGEST_FREEZE_MS) continue;
    restedAt = await new Promise((resolve) => setTimeout(() => resolve(performance.now())));
    if (outdated.aborted) break;
  }
  failTwoHistories(verdicts);

  const skipped = receipts.filter(({ match }) => !matches.has(match)).length;
  /** @type {(field: string, value: string | null) => boolean} */
  const isForNone = (field, value) => value !== null && !records.some((record) => isFor(record, field, value));
  // A tournament's or a docket's own receipts go with its record, though they are for none of its matches.
  const ofWhole = files.some((file) => file.wholes > 0);
  const onRecords = [
    skipped > 0 && (skipped < receipts.length || ofWhole ? { text: filled(t.otherReceipts, skipped) } : { text: t.noOwnReceipts, bad: true }),
    isForNone("commitment", typed.commitment) && { text: t.noSuchCommitment, bad: true },
    isForNone("key", typed.playerKey) && { text: t.noSuchPlayer, bad: true },
  ];
  const remarks = [ofWhole && { text: t.matchesOnly }, ...(records.length > 0 ? onRecords : [files.length > 0 && { text: t.needsRecord }])];
  return { verdicts, remarks: remarks.flatMap((remark) => remark || []) };
}

/** Two records of one match may each be sound, but both cannot be true. @param {Verdict[]} verdicts */
function failTwoHistories(verdicts) {
  /** @type {Map<string, Verdict>} */
  const firsts = new Map();
  for (const verdict of verdicts.filter(({ findings }) => !findings.fault)) {
    const first = firsts.get(verdict.record.match) ?? verdict;
    firsts.set(verdict.record.match, first);
    const parting = verdict.entries.find(({ seq, hash }) => hash !== first.entries[seq - 1]?.hash);
    if (parting) for (const { findings } of [first, verdict]) findings.fail(parting.seq, "twoHistories");
  }
}
