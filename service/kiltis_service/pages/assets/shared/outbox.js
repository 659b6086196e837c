// Commands that must not be lost. Each is written down with its key before it is sent, and is sent
// under that key until the service answers, after a reload too. They go one at a time, so that a
// correction never overtakes what it corrects. Only one that is held back lets the others pass.

import { randomHex, request } from "./api.js";
import { identity } from "./identity.js";
import { recall, remember } from "./storage.js";

export class Outbox {
  #path;
  #onReply;
  #sending = new Map();
  #queue = Promise.resolve();
  #hold = () => null;
  #prepare = (body) => body;
  #fallBack = () => null;

  /** `onReply(reply, body)` runs before a command is crossed off, so what it keeps is never lost. */
  constructor(path, onReply = (_reply, _body) => {}) {
    this.#path = path;
    this.#onReply = onReply;
  }

  /**
   * `hold(body, refusal)` is asked before a command is first sent, and after each refusal. If it gives a promise,
   * the command stays saved, and goes once that resolves. A refusal does not use up its key.
   */
  holdBack(hold) {
    this.#hold = hold;
  }

  /** `prepare(body)` is awaited when a command's turn comes, and gives what to save and send in its place. */
  prepareWith(prepare) {
    this.#prepare = prepare;
  }

  /** `fallBack(body, refusal)` may give what to send in a refused command's place, or a promise of it. */
  fallBackOn(fallBack) {
    this.#fallBack = fallBack;
  }

  /** Before `resume`: `change(body)` gives what to keep in place of a saved command, or null to take it out. */
  revise(change) {
    this.#letters = this.#letters.map(({ key, body }) => ({ key, body: change(body) })).filter(({ body }) => body);
  }

  /** The bodies that have not been answered yet, oldest first. */
  get unanswered() {
    return this.#letters.map((letter) => letter.body);
  }

  /**
   * Resolves with the reply, however long that takes, or rejects with the refusal. `sign(body)` may give a promise of what to
   * send in its place. That is saved before it first goes, and a page that is closed sooner leaves the command unsigned.
   */
  send(body, sign = (_body) => null) {
    const last = this.#letters.at(-1);
    if (JSON.stringify(last?.unsigned ?? last?.body) === JSON.stringify(body)) return this.#deliver(last);
    const key = randomHex();
    this.#letters = [...this.#letters, { key, body }];
    const signing = sign(body)?.then((signed) => this.#rewrite({ key, body: signed, unsigned: body }));
    return this.#deliver({ key, body }, signing);
  }

  /** Sends what an earlier load of the page left unanswered. Gives a promise for each. */
  resume() {
    return this.#letters.map((letter) => this.#deliver(letter));
  }

  get #name() {
    return `outbox.${identity()?.id}.${this.#path}`;
  }

  get #letters() {
    return recall(this.#name, []);
  }

  set #letters(letters) {
    remember(this.#name, letters.length ? letters : null);
  }

  #rewrite(letter) {
    this.#letters = this.#letters.map((saved) => (saved.key === letter.key ? letter : saved));
    return letter;
  }

  #deliver(letter, signing) {
    if (!this.#sending.has(letter.key)) this.#sending.set(letter.key, this.#untilAnswered(letter, signing));
    return this.#sending.get(letter.key);
  }

  async #post({ key, body: saved }) {
    const body = await this.#prepare(saved);
    if (body !== saved) this.#rewrite({ key, body });
    const reply = await request("POST", this.#path, { body, key, tries: Infinity });
    this.#onReply(reply, body);
    return reply;
  }

  async #untilAnswered(letter, signing) {
    const { key, body } = letter;
    try {
      for (let held = this.#hold(body); ; ) {
        if (held) await held;
        const sending = this.#queue.then(async () => this.#post((letter = (await signing) ?? letter)));
        this.#queue = sending.catch(() => {});
        try {
          return await sending;
        } catch (refusal) {
          const other = this.#fallBack(letter.body, refusal);
          if (other) {
            [held, signing] = [null, Promise.resolve(other).then((instead) => this.#rewrite({ ...letter, body: instead }))];
            continue;
          }
          held = this.#hold(body, refusal);
          if (!held) throw refusal;
        }
      }
    } finally {
      this.#letters = this.#letters.filter((saved) => saved.key !== key);
      this.#sending.delete(key);
    }
  }
}
