// The check of the match on the page, against what this device saw of it. It begins by itself once the match has ended.

/** @import { MatchRecord } from "./reading.js" */
/** @import { Known, Verdict } from "./verify.js" */

import { ApiError, request } from "../shared/api.js";
import { backOff } from "../shared/connection.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { announce } from "../shared/notices.js";
import { saveReceipts } from "../shared/receipts.js";
import { saveFile } from "../shared/sharing.js";
import { witnessed } from "../shared/witness.js";
import { readPapers, Unreadable } from "./reading.js";
import { checkPanel, outcomeOf, report, saveCheckLink } from "./report.js";
import { t } from "./strings.js";
import { checkRecord } from "./verify.js";

/** @typedef {NonNullable<Known["shown"]>} Match */

export class MatchCheck {
  /** @type {Verdict | null} */
  verdict = null;
  /** The record as it was served, since a server that cheats might not serve it again. @type {{ file: Blob, record: MatchRecord } | null} */
  #fetched = null;
  /** Why there is no verdict. @type {"checking" | "awaitsNetwork" | "noRecord" | null} */
  #waiting = null;
  /** What the latest verdict was made against. */
  #against = "";
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get failed() {
    return Boolean(this.verdict?.findings.fault);
  }

  /** @param {Match} match One that has ended. */
  panel(match) {
    if (!this.#waiting) this.#fetch(match.id);
    if (this.#fetched) this.#check(this.#fetched.record, match);
    if (this.verdict) return report(this.verdict, this.#redraw, this.#offers(match.id));
    if (this.#waiting === "checking") return checkPanel("pending", t.checking);
    const onclick = () => {
      this.#waiting = null;
      this.#redraw();
    };
    const again = h("div.row", h("button.button.small", { onclick }, t.tryAgain));
    return checkPanel("pending", t.notYet, this.#waiting === "noRecord" ? [h("p", t.noRecord), again] : h("p", t.awaitsNetwork));
  }

  /** @param {string} id */
  async #fetch(id) {
    this.#waiting = "checking";
    for (let failures = 0; !this.#fetched; failures++) {
      try {
        const file = await request("GET", `/v1/matches/${id}/record`, { read: "blob", tries: 1 });
        const [record] = readPapers(new Uint8Array(await file.arrayBuffer())).records;
        if (!record) throw new Unreadable("empty");
        [this.#fetched, this.#waiting] = [{ file, record }, "checking"];
        this.#redraw();
      } catch (error) {
        // A network's sign-in page or half a reply says nothing against the match.
        const passing = error instanceof ApiError && error.passing;
        this.#waiting = passing ? "awaitsNetwork" : "noRecord";
        this.#redraw();
        if (!passing) return;
        await backOff(failures, /** @type {{ retryAfter?: number }} */ (error).retryAfter);
      }
    }
  }

  /**
   * The receipt for the last move may come after the record does, so this runs again whenever the device knows more.
   * @param {MatchRecord} record
   * @param {Match} match
   */
  async #check(record, { id, game, practice, you, result }) {
    const known = { ...witnessed(id), onDevice: true, shown: { id, game, practice, you, result } };
    const against = JSON.stringify(known);
    if (against === this.#against) return;
    this.#against = against;
    const [before, verdict] = [this.verdict && outcomeOf(this.verdict), await checkRecord(record, known)];
    if (against !== this.#against) return;
    this.verdict = verdict;
    this.#redraw();
    if (outcomeOf(verdict) === before) return;
    if (this.failed) document.querySelector(".record-check")?.scrollIntoView({ block: "center" });
    else announce(t[outcomeOf(verdict)]);
  }

  /** @param {string} id */
  #offers(id) {
    const fault = this.verdict?.findings.fault;
    if (!fault) return saveCheckLink();
    const saveRecord = () => saveFile(`kiltis-record-${id}.json`, this.#fetched?.file);
    const buttons = [
      h("button.button.primary", { onclick: saveRecord }, icon("download"), t.saveRecord),
      witnessed(id).receipts.length > 0 && h("button.button.primary", { onclick: () => saveReceipts(id) }, icon("download"), t.saveReceipts),
      h("a.button", { href: `/matches/${id}/replay#${fault.seq}` }, icon("replay"), t.seeEvent),
    ];
    return [h("div.row", buttons), saveCheckLink()];
  }
}
