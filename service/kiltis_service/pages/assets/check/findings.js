// What a check has found so far.

/** @import { Fault, Held, Open } from "./strings.js" */

export class Findings {
  /** The earliest, so that all before it can be trusted. @type {{ seq: number, code: Fault } | null} */
  fault = null;
  /** What was checked and holds, each with a count. @type {Map<Held, number>} */
  held = new Map();
  /** What was not checked, or cannot be. @type {Map<Open, number>} */
  open = new Map();
  /** The last event that is given as the reader's own move, with nothing to show that it was. @type {number | null} */
  lastUnproven = null;

  /**
   * @param {number} seq
   * @param {Fault} code
   */
  fail(seq, code) {
    if (!this.fault || seq < this.fault.seq) this.fault = { seq, code };
  }

  /** @param {Held} code */
  hold(code, count = 1) {
    if (count > 0) this.held.set(code, (this.held.get(code) ?? 0) + count);
  }

  /** @param {Open} code */
  leaveOpen(code, count = 1) {
    if (count > 0) this.open.set(code, (this.open.get(code) ?? 0) + count);
  }
}
