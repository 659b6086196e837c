// A tournament's or a docket's record to save, with this device's receipts and the command that checks both.

import { request } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { strings } from "./language.js";
import { action } from "./notices.js";
import { receiptsOf } from "./receipts.js";
import { fetchServerKeys, knownServerKeys, refreshServerKeys } from "./server-keys.js";
import { saveFile } from "./sharing.js";
import { allReceiptsOf, isTournament } from "./tournament-receipts.js";

const t = strings({
  saveRecord: { en: "Save the record", fi: "Tallenna pöytäkirja" },
  saveReceipts: { en: "Save my receipts", fi: "Tallenna kuittini" },
  checkedBy: {
    en: "This command checks the record, and that this service signed it:",
    fi: "Tämä komento tarkistaa pöytäkirjan ja sen, että tämä palvelin on allekirjoittanut sen:",
  },
  earlier: {
    en: "To see that nothing has changed since a copy that you saved before, add --earlier and that copy's name.",
    fi: "Lisää --earlier ja aiemmin tallentamasi kopion nimi, niin näet, ettei mitään ole muutettu sen jälkeen.",
  },
});

/** The files last saved of each stream. @type {Map<string, { record?: string, receipts?: string }>} */
const saved = new Map();

/**
 * Under a name with the local time, since these grow, and a later copy must not replace an earlier one.
 * @type {(stream: string, what: "record" | "receipts", content: unknown) => void}
 */
function saveCopy(stream, what, content) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const time = local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const name = `kiltis-${isTournament(stream) ? "tournament" : "disputes"}-${what}-${time}-${stream}.json`;
  saveFile(name, content);
  saved.set(stream, { ...saved.get(stream), [what]: name });
}

/**
 * @param {string} stream The id that its receipts name.
 * @param {string} path The record's.
 * @param {() => void} redraw
 */
export function recordOffer(stream, path, redraw) {
  const { record, receipts } = saved.get(stream) ?? {};
  if (record) refreshServerKeys(stream).then((fetched) => fetched && redraw());
  const saveRecord = async () => {
    saveCopy(stream, "record", await request("GET", path, { read: "blob" }));
    // The service may have a newer key than this device has met.
    await fetchServerKeys();
    redraw();
  };
  const saveReceipts = async () => {
    saveCopy(stream, "receipts", await allReceiptsOf(stream));
    redraw();
  };
  const keys = knownServerKeys().map((key) => `--key ${key}`);
  const words = ["kiltis verify", record, ...keys, ...(receipts ? ["--receipt", receipts] : [])];
  return [
    h(
      "div.row",
      h("button.button", { onclick: action(saveRecord) }, icon("download"), t.saveRecord),
      receiptsOf(stream).length > 0 && h("button.button", { onclick: action(saveReceipts) }, icon("download"), t.saveReceipts),
    ),
    record && keys.length > 0 && [h("p.muted", t.checkedBy), h("pre", words.join(" ")), h("small.hint", t.earlier)],
  ];
}
