// The `kiltis verify` that checks all of a record, with all that this device knows of the match.

/** @import { Verdict } from "./verify.js" */

import { h } from "../shared/dom.js";
import { fetchServerKeys, knownServerKeys } from "../shared/server-keys.js";
import { witnessed } from "../shared/witness.js";
import { isHex, keyId } from "./scheme.js";
import { isByPlayer } from "./seats.js";
import { t } from "./strings.js";

export class VerifyCommand {
  #askedForKeys = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * Null until it has a key to check the signer with. Nothing but hex goes in, since it is pasted into a shell.
   * @param {{ id: string, practice: boolean, you: number | null, seats: { key: string | null }[] }} match
   * @param {Verdict | null} verdict
   */
  view({ id, practice, you, seats }, verdict) {
    const { commitment, publicKey, serverKeys, receipts } = witnessed(id);
    const signers = new Set([verdict?.record.seal, ...receipts].flatMap((signed) => signed?.key_id ?? []));
    const known = [...new Set([...serverKeys, ...knownServerKeys()])].filter((key) => isHex(key));
    const used = known.filter((key) => signers.has(keyId(key)));
    if (verdict && used.length < signers.size && !this.#askedForKeys) {
      this.#askedForKeys = true;
      fetchServerKeys().then(this.#redraw);
    }
    // A signer that the server does not list is left out, so that the command fails on it.
    const keys = verdict && used.length > 0 ? used : known;
    if (keys.length === 0) return null;
    // The key of a player who has left has no seat, and the command would fail on that.
    const ownKey = you !== null && isHex(publicKey);
    const options = [
      ...keys.map((key) => `--key ${key}`),
      receipts.length > 0 && `--receipt kiltis-receipts-${id}.json`,
      isHex(commitment) && !practice && `--commitment ${commitment}`,
      ownKey && `--player-key ${publicKey}`,
    ];
    const unsigned = verdict?.entries.some((entry) => isByPlayer(entry) && entry.data.seat === you && !entry.data.signature);
    return [
      h("pre.command", [`kiltis verify kiltis-record-${id}.json`, ...options.filter(Boolean)].join(" ")),
      ownKey && (unsigned || seats[you].key !== publicKey) && h("p.muted.unproven", t.unproven),
    ];
  }
}
