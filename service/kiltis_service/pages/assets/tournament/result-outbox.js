// A tournament's unsent commands. A report or a void names the version of the table that its typist saw, so it never
// replaces another's unseen. One that the service refuses is set aside in this browser until somebody has settled it.

/** @import { Report, Round } from "./results.js" */

import { request } from "../shared/api.js";
import { identity } from "../shared/identity.js";
import { toast } from "../shared/notices.js";
import { Outbox } from "../shared/outbox.js";
import { recall, recallInTab, remember, rememberInTab } from "../shared/storage.js";
import { keepTournamentReceipt } from "../shared/tournament-receipts.js";
import { t } from "./result-strings.js";
import { entryOf, holds, tableAt } from "./results.js";

/**
 * @typedef {{ round: number, table: number }} Place
 * @typedef {{ report: Report, code: string, params?: object }} Refused
 */

export const CONFLICT = "result_changed";
/** The commands that name the tournament's `seating_version`. */
export const SEATING = ["pair_round", "cut", "swap", "move", "start_round", "undo_round"];

export class ResultOutbox {
  #outbox;
  #path;

  /** @param {string} path The tournament's. */
  constructor(path) {
    this.#path = path;
    this.#outbox = new Outbox(`${path}/commands?show=mine`, (/** @type {any} */ { receipt }, /** @type {any} */ sent) => {
      keepTournamentReceipt(receipt);
      this.#accepted(sent);
    });
    this.#outbox.holdBack((/** @type {any} */ sent, /** @type {any} */ refusal) => {
      // A used key means that another tab has sent it.
      if (refusal && isReport(sent) && refusal.code !== "idempotency_key_reused") this.setAside(sent, refusal);
    });
    this.#outbox.prepareWith((/** @type {any} */ command) => this.#afterOwn(command));
  }

  /** @returns {any[]} */
  get unanswered() {
    return this.#outbox.unanswered;
  }

  /** @param {any} command */
  send(command) {
    return this.#outbox.send(command);
  }

  /**
   * Sends what an earlier load of the page left unanswered. Gives a promise for each.
   * @param {{ rounds: Round[], seating_version: number }} view
   * @returns {Promise<unknown>[]}
   */
  resume(view) {
    this.#giveVersions(view);
    this.#giveSeatingVersions(view);
    const commands = this.unanswered;
    return this.#outbox.resume().map((/** @type {Promise<unknown>} */ sending, /** @type {number} */ place) => {
      const command = commands[place];
      return isReport(command) ? sending.catch(() => this.refusedAt(command) && tellUnsaved(command)) : sending;
    });
  }

  /**
   * The last report or void of a table that has yet to be answered.
   * @param {Place} place
   * @returns {Report | undefined}
   */
  unsentAt(place) {
    return this.unanswered.findLast((command) => isReport(command) && samePlace(command, place));
  }

  /**
   * A correction typed over this tab's own report cannot know the version that the report was to get.
   * It takes the table's, as long as the table holds just what that report said.
   * @param {Report} report
   * @param {{ rounds: Round[] }} view
   */
  versionFor(report, view) {
    const [own, table] = [this.#ownBefore(report), tableAt(view, report)];
    return own && table && holds(table, own) ? table.version : report.if_version;
  }

  /** The last refused report of each table, unless a later one is on its way. */
  get refused() {
    return this.#refused.filter(({ report }) => !this.unsentAt(report));
  }

  /** @param {Place} place */
  refusedAt(place) {
    return this.refused.find(({ report }) => samePlace(report, place));
  }

  /**
   * @param {Report} report
   * @param {{ code: string, params?: object }} refusal
   */
  setAside(report, { code, params }) {
    this.#refused = [...this.#refused.filter((each) => !samePlace(each.report, report)), { report, code, params }];
  }

  /** @param {Place} place */
  discard(place) {
    this.#refused = this.#refused.filter(({ report }) => !samePlace(report, place));
  }

  /** @param {Report} sent */
  #accepted(sent) {
    if (!isReport(sent)) return;
    this.discard(sent);
    rememberInTab(this.#nameOfOwn(sent), sent);
  }

  /** @param {Report} command */
  async #afterOwn(command) {
    if (!isReport(command) || !this.#ownBefore(command)) return command;
    return { ...command, if_version: this.versionFor(command, await request("GET", this.#path, { tries: Infinity })) };
  }

  /**
   * What this tab has saved at the table since the typist of `report` began. Another tab is another desk.
   * @param {Report} report
   * @returns {Report | null}
   */
  #ownBefore(report) {
    const own = recallInTab(this.#nameOfOwn(report));
    return own && own.if_version >= Number(report.if_version) ? own : null;
  }

  /** @param {Place} place */
  #nameOfOwn({ round, table }) {
    return `saved.${identity()?.id}.${this.#path}.${round}.${table}`;
  }

  /**
   * A release stored reports with no version. They may go to a table that has no result, or has one of theirs
   * whose reply was lost. Elsewhere nobody knows what their typist saw, so they are set aside.
   * @param {{ rounds: Round[] }} view
   */
  #giveVersions(view) {
    /** Whether each table holds its first command. They went one at a time, so no other can have arrived. @type {Map<unknown, boolean>} */
    const arrived = new Map();
    this.#outbox.revise((/** @type {Report} */ command) => {
      if (!isReport(command) || command.if_version !== undefined) return command;
      const table = tableAt(view, command);
      if (table && !arrived.has(table)) {
        arrived.set(table, holds(table, command));
        if (arrived.get(table)) return null;
      }
      if (table && (arrived.get(table) || !entryOf(table))) return { ...command, if_version: table.version };
      this.setAside(command, { code: CONFLICT });
      return null;
    });
  }

  /**
   * A release stored seating commands with no version either. A pairing may go where there is no preview for it to
   * replace. Any other would act on a seating that its sender may never have seen.
   * @param {{ rounds: Round[], seating_version: number }} view
   */
  #giveSeatingVersions({ rounds, seating_version: version }) {
    this.#outbox.revise((/** @type {{ type: string, if_version?: number }} */ command) => {
      if (!SEATING.includes(command.type) || command.if_version !== undefined) return command;
      if (["pair_round", "cut"].includes(command.type) && rounds.at(-1)?.status !== "paired") return { ...command, if_version: version };
      toast(t.seatingNotSent, "bad");
      return null;
    });
  }

  get #name() {
    return `refused.${identity()?.id}.${this.#path}`;
  }

  /** @returns {Refused[]} */
  get #refused() {
    return recall(this.#name) ?? [];
  }

  set #refused(refused) {
    remember(this.#name, refused.length > 0 ? refused : null);
  }
}

/** @param {Place} place */
export function tellUnsaved({ table }) {
  toast(t.wasNotSaved(table), "bad");
}

/** @param {{ type: string }} command */
function isReport({ type }) {
  return type === "report_result" || type === "void_table";
}

/**
 * @param {Place} one
 * @param {Place} other
 */
function samePlace(one, other) {
  return one.round === other.round && one.table === other.table;
}
