// Every receipt that this browser keeps.

import { confirmed } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { action } from "../shared/notices.js";
import { commitmentsOffer, forgetAll, receiptCounts, saveAllReceipts } from "./proof.js";
import { t } from "./strings.js";

export function receiptsPanel(redraw) {
  const { matches, others } = receiptCounts();
  if (!matches && !others) return null;
  const save = action(saveAllReceipts);
  const forget = async () => {
    if (await confirmed(t.forgetTitle, t.forgetHint, t.forgetReceipts)) await forgetAll();
    redraw();
  };
  return h(
    "section.panel",
    { key: "receipts" },
    h("h2", t.receiptsTitle),
    h("p", t.receiptsHint(matches), " ", others),
    h("div.row", h("button.button", { onclick: save }, icon("download"), t.saveReceipts), h("button.button", { onclick: forget }, t.forgetReceipts)),
    commitmentsOffer(),
  );
}
