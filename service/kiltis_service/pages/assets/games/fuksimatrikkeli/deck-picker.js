// Taking a deck's file: it is tried as a dry run and shown, and stored only when it is used.

/** @import { Content } from "../interface.js" */
/** @import { ChosenFile } from "../../shared/chosen-file.js" */
/** @import { Remark } from "../../shared/remarks.js" */
/** @import { Deck } from "./deck-preview.js" */

import { post, randomHex } from "../../shared/api.js";
import { fileField } from "../../shared/chosen-file.js";
import { h, render } from "../../shared/dom.js";
import { identity } from "../../shared/identity.js";
import { language, strings } from "../../shared/language.js";
import { action, Objection } from "../../shared/notices.js";
import { explain } from "../../shared/problems.js";
import { remarkList } from "../../shared/remarks.js";
import { requireIdentity } from "../../shared/sign-up.js";
import { t as shared } from "../../shared/strings.js";
import { indexed } from "./deck.js";
import { deckPreview, linkCardStyles } from "./deck-preview.js";
import { deckWording } from "./deck-remarks.js";
import { t as game } from "./strings.js";

const TEMPLATE = `/v1/decks/default?format=csv&lang=${language}&separator=${language === "fi" ? "semicolon" : "comma"}`;

const t = strings({
  reading: { en: "Reading the file…", fi: "Luetaan tiedostoa…" },
  mend: {
    en: "This deck cannot be used yet. Mend the file, and choose it again.",
    fi: "Pakkaa ei voi vielä käyttää. Korjaa tiedosto ja valitse se uudelleen.",
  },
  check: { en: "Check these before you go on:", fi: "Tarkista nämä ennen kuin jatkat:" },
  remove: { en: "Remove the file", fi: "Poista valinta" },
  unusable: {
    en: "The deck's file cannot be used as it is. Choose it again, or remove it.",
    fi: "Pakkatiedostoa ei voi käyttää tällaisenaan. Valitse se uudelleen tai poista valinta.",
  },
  unseen: { en: "Look at your deck first, and then go on.", fi: "Katso ensin pakan esikatselu ja jatka sitten." },
});

export class DeckPicker {
  // With a key of its own, it is never patched into an earlier picker's place.
  element = h("div.stack.tight.deck-picker", { key: randomHex() });
  /** @type {ChosenFile | null} */
  #file = null;
  /** @type {{ deck?: Deck & { warning_details: Remark[] }, error?: { faultDetails?: Remark[], passing?: boolean } } | null} */
  #trial = null;
  #settings;

  /** @param {{ label: string, hint?: string, signUp?: () => Promise<unknown>, onward?: () => Content }} settings `onward` goes under a sound deck. */
  constructor({ label, hint = "", signUp = requireIdentity, onward = () => null }) {
    this.#settings = { kind: { label, hint, accept: ".csv,.tsv,.txt,.xlsx,.ods,.xls,.json" }, signUp, onward };
    this.#draw();
  }

  /** Stores the deck that is shown, and gives its id, or null with no file. An upload is safe to repeat. */
  async upload() {
    const file = this.#file;
    if (!file) return null;
    try {
      if (!this.#trial?.deck) throw new Objection(this.#trial ? t.unusable : t.unseen);
      await file.requireUnchanged();
    } catch (error) {
      this.#draw();
      this.#reveal();
      throw error;
    }
    return /** @type {string} */ ((await post("/v1/decks", file.body, { tries: 3 })).id);
  }

  /** @type {(file: ChosenFile | null) => Promise<void>} */
  async #choose(file) {
    [this.#file, this.#trial] = [file, null];
    this.#draw();
    if (!file) {
      this.element.querySelector("input").value = "";
      return;
    }
    linkCardStyles();
    const trial = await this.#tryOut(file).catch((error) => ({ error }));
    if (file !== this.#file) return;
    if (!trial) return this.#choose(null);
    this.#trial = trial;
    this.#draw();
    this.#reveal();
  }

  /** Null if a newcomer would rather not give a name. */
  async #tryOut(/** @type {ChosenFile} */ file) {
    await this.#settings.signUp();
    return identity() && { deck: indexed(await post("/v1/decks", file.body, { query: { dry_run: true, lang: language }, tries: 3 })) };
  }

  #reveal() {
    this.element.closest("details")?.setAttribute("open", "");
    this.element.scrollIntoView({ block: "start" });
  }

  #draw() {
    const file = this.#file;
    this.element.classList.toggle("chosen", file !== null);
    render(
      this.element,
      fileField(this.#settings.kind, file, (chosen) => this.#choose(chosen)),
      h(
        "div.stack.tight.file-faults",
        { role: "alert" },
        file?.changeNotice(() => this.#draw()),
        this.#faults(),
      ),
      h("div.stack.tight.file-findings", { role: "status" }, this.#trial ? this.#findings() : file && h("p.muted", t.reading)),
      file &&
        h(
          "div.row",
          this.#trial?.deck && this.#settings.onward(),
          h("button.button", { key: "remove", type: "button", onclick: () => this.#choose(null) }, t.remove),
        ),
      h("a", { href: TEMPLATE, download: true }, game.deckTemplate),
    );
  }

  #faults() {
    const error = this.#trial?.error;
    if (!error) return null;
    if (error.faultDetails?.length) return [h("p", t.mend), remarkList(error.faultDetails, deckWording, "bad")];
    const again = error.passing && h("button.button", { type: "button", onclick: action(() => this.#choose(this.#file)) }, shared.tryAgain);
    return [h("p.notice.bad", explain(error)), again];
  }

  #findings() {
    const deck = this.#trial?.deck;
    return deck && [deck.warning_details.length > 0 && [h("p", t.check), remarkList(deck.warning_details, deckWording)], deckPreview(deck)];
  }
}
