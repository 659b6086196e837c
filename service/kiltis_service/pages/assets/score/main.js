// The score sheet for real cards.

import { onReachableChange, onWake } from "../shared/connection.js";
import { render } from "../shared/dom.js";
import { startPage } from "../shared/shell.js";
import { coalesced } from "../shared/stream.js";
import { Scorer } from "./scorer.js";
import { changeSheet, currentSheet, onSheetChangedElsewhere } from "./sheet.js";
import { t } from "./strings.js";
import { page } from "./view.js";

startPage(t.title, (main) => {
  main.classList.add("narrow");
  const scorer = new Scorer();
  let reachable = true;
  const draw = () => {
    const sheet = currentSheet();
    render(main, page(sheet, scorer.standing(sheet), reachable, change));
  };
  const count = coalesced(() => scorer.count(currentSheet()).then(draw));
  const refresh = () => {
    draw();
    count();
  };
  const change = (/** @type {object} */ changes) => {
    changeSheet(changes);
    refresh();
  };
  onReachableChange((/** @type {boolean} */ now) => {
    reachable = now;
    draw();
  });
  onSheetChangedElsewhere(refresh);
  onWake(refresh);
  refresh();
});
