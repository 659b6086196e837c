// The service's signed word on each command sent from this browser, kept by match, docket or tournament.

import { strings } from "./language.js";
import { toast } from "./notices.js";
import { saveFile } from "./sharing.js";
import { recall, remember, rememberedNames } from "./storage.js";

const t = strings({
  notKept: {
    en: "This browser cannot store receipts. Download them before you leave the page.",
    fi: "Selain ei pysty tallentamaan kuitteja. Lataa ne ennen kuin poistut sivulta.",
  },
});
const SHELF = "receipts.";
let warned = false;

export function receiptsOf(matchId) {
  return recall(SHELF + matchId, []);
}

/** Two receipts for one place prove two histories, so both stay. */
export function keepReceipt(receipt, most = Infinity) {
  const others = receiptsOf(receipt.match).filter(({ hash }) => hash !== receipt.hash);
  if (!remember(SHELF + receipt.match, [...others, receipt].slice(-most))) warnOfUnkeptReceipts();
}

export function warnOfUnkeptReceipts() {
  if (warned) return;
  warned = true;
  toast(t.notKept, "bad");
}

/** A JSON list, as `kiltis verify --receipt` takes it. */
export function saveReceipts(matchId) {
  saveFile(`kiltis-receipts-${matchId}.json`, receiptsOf(matchId));
}

export function matchesWithReceipts() {
  return rememberedNames(SHELF).map((name) => name.slice(SHELF.length));
}

export function forgetReceipts(matchId) {
  remember(SHELF + matchId, null);
}
