// Choosing a file to upload. A browser cannot read a file that was saved again after it was chosen, and a request
// with it fails as if the network were down. So what is sent is always a copy.

import { field } from "./controls.js";
import { h } from "./dom.js";
import { strings } from "./language.js";
import { complain, Objection, toast } from "./notices.js";

const t = strings({
  choose: { en: "Choose a file", fi: "Valitse tiedosto" },
  chooseAgain: { en: "Choose again", fi: "Valitse uudelleen" },
  changed: {
    en: "The file has changed since you chose it. Choose it again to use the changes.",
    fi: "Tiedosto on muuttunut valinnan jälkeen. Valitse se uudelleen, niin muutokset tulevat mukaan.",
  },
  keep: { en: "Use what is shown here", fi: "Käytä tässä näkyvää versiota" },
  notYet: { en: "Nothing was sent. Check the file first.", fi: "Mitään ei lähetetty. Tarkista ensin tiedosto." },
  unreadable: {
    en: "The file could not be opened. Save it on this device, and choose it again.",
    fi: "Tiedostoa ei voitu avata. Tallenna se tälle laitteelle ja valitse se uudelleen.",
  },
});

export class ChosenFile {
  /** @type {File | null} */
  #original;
  #changed = false;

  /**
   * @param {File} file
   * @param {ArrayBuffer} content
   */
  constructor(file, content) {
    this.#original = file;
    this.name = file.name;
    this.body = new Blob([content]);
  }

  /** Throws if the file has been saved again, so that its old content is not used unawares. */
  async requireUnchanged() {
    const file = this.#original;
    this.#changed = file !== null && !(await file.arrayBuffer().then(Boolean, () => false));
    if (this.#changed) throw new Objection(t.notYet);
  }

  /** Says so once a change has been noticed. A phone's cloud file can only seem changed, so there is a way on. */
  changeNotice(/** @type {() => void} */ redraw) {
    const onclick = () => {
      [this.#original, this.#changed] = [null, false];
      redraw();
    };
    return this.#changed && h("div.notice.bad.stack.tight.file-changed", h("p", t.changed), h("button.button", { type: "button", onclick }, t.keep));
  }
}

/**
 * @param {{ label: string, hint: string, accept: string }} kind
 * @param {ChosenFile | null} chosen
 * @param {(file: ChosenFile) => Promise<void>} onchoose
 */
export function fileField({ label, hint, accept }, chosen, onchoose) {
  const onchange = async (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget: input }) => {
    const file = input.files?.[0];
    if (!file) return;
    const content = await file.arrayBuffer().catch(() => null);
    // The input holds the copy too. Else choosing the same file again, once mended, would be no change.
    const held = new DataTransfer();
    if (content) held.items.add(new File([content], file.name));
    input.files = held.files;
    if (!content) return toast(t.unreadable, "bad");
    await onchoose(new ChosenFile(file, content)).catch(complain);
  };
  const button = h("span.button", h("input", { type: "file", accept, title: "", onchange }), chosen ? t.chooseAgain : t.choose);
  return field(label, h("span.file-choice", button, chosen && h("bdi", chosen.name)), hint);
}
