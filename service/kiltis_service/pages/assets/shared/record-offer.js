// A tournament's or a docket's record to save, with this device's receipts and the command that checks both.

import { request } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { strings } from "./language.js";
import { action } from "./notices.js";
import { receiptsOf } from "./receipts.js";
import { fetchServerKeys, knownServerKeys, refreshServerKeys } from "./server-keys.js";
import { saveFile } from "./sharing.js";
import { allReceiptsOf } from "./tournament-receipts.js";

const t = strings({
  saveRecord: { en: "Save the record", fi: "Tallenna pöytäkirja" },
  saveReceipts: { en: "Save my receipts", fi: "Tallenna kuittini" },
  checkedBy: {
    en: "This command checks the record, and that this service signed it:",
    fi: "Tämä komento tarkistaa pöytäkirjan ja sen, että tämä palvelin on allekirjoittanut sen:",
  },
});

/**
 * @param {string} stream The id that its receipts name.
 * @param {string} path The record's.
 * @param {() => void} redraw
 */
export function recordOffer(stream, path, redraw) {
  refreshServerKeys(stream).then((fetched) => fetched && redraw());
  const [record, receipts] = [`kiltis-record-${stream}.json`, receiptsOf(stream).length > 0 && `kiltis-receipts-${stream}.json`];
  const saveRecord = async () => {
    saveFile(record, await request("GET", path, { read: "blob" }));
    // The service may have a newer key than this device has met.
    await fetchServerKeys();
    redraw();
  };
  const saveReceipts = async () => saveFile(receipts, await allReceiptsOf(stream));
  const keys = knownServerKeys().map((key) => `--key ${key}`);
  const words = ["kiltis verify", record, ...keys, ...(receipts ? ["--receipt", receipts] : [])];
  return [
    h(
      "div.row",
      h("button.button", { onclick: action(saveRecord) }, icon("download"), t.saveRecord),
      receipts && h("button.button", { onclick: action(saveReceipts) }, icon("download"), t.saveReceipts),
    ),
    keys.length > 0 && [h("p.muted", t.checkedBy), h("pre", words.join(" "))],
  ];
}
