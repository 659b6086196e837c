// Those who missed the last round would be seated again, and leave their tables short.

import { checkbox, nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { alphabetical, nameOf } from "../tournament/names.js";
import { button, formDialog, nameList } from "../tournament/pieces.js";

/** @import { Live, Round } from "./seating-commands.js" */
/** @typedef {{ id: string, name: string | null }} Entrant */

const MOST_NAMED = 6;

const t = strings({
  missed: { en: "Absent from this round, but still in the next pairing:", fi: "Poissa tältä kierrokselta, mutta mukana seuraavassa pöytäjaossa:" },
  missedAgain: { en: "Absent from the last round, and holding up this one:", fi: "Poissa edelliseltä kierrokselta ja viivyttää tätäkin:" },
  people: {
    en: (/** @type {number} */ count) => counted(count, "person", "people"),
    fi: (/** @type {number} */ count) => counted(count, "henkilö", "henkilöä"),
  },
  offer: { en: "Withdraw no-shows", fi: "Merkitse keskeyttäneiksi" },
  hint: {
    en: "Untick anyone who has turned up since. You can bring the others back under People.",
    fi: "Poista rasti niiltä, jotka ovat jo saapuneet. Muut voi palauttaa mukaan Väki-välilehdeltä.",
  },
  withdraw: { en: "Withdraw", fi: "Merkitse" },
});

/**
 * @param {Live} live
 * @param {Round} round
 */
export function noShowsOffer(live, round) {
  return offer(live, t.missed, absentFrom(round));
}

/**
 * A tournament that advances by itself has no break between rounds in which to offer it.
 * @param {Live} live
 * @param {Round} round In play.
 */
export function repeatedNoShowsOffer(live, round) {
  const last = live.view.waiting_for && live.view.rounds[round.round - 2];
  /** @type {{ waiting_to: string, waiting_for: { entrant: string }[] }[]} */
  const tables = live.progress.tables;
  const awaited = tables.filter((table) => table.waiting_to === "join").flatMap((table) => table.waiting_for.map(({ entrant }) => entrant));
  return (
    last &&
    offer(
      live,
      t.missedAgain,
      absentFrom(last).filter((id) => awaited.includes(id)),
    )
  );
}

/** @param {Round} round */
function absentFrom(round) {
  return round.tables.flatMap((table) => table.absent);
}

/**
 * @param {Live} live
 * @param {string} words
 * @param {string[]} absent
 */
function offer(live, words, absent) {
  const missing = alphabetical(absent.map((id) => live.entrant(id)).filter(({ status, bot }) => status === "active" && !bot));
  if (missing.length === 0) return false;
  return h(
    "div.notice.row.between",
    { key: "no-shows" },
    h("p", words, " ", h("strong", missing.length > MOST_NAMED ? t.people(missing.length) : nameList(missing))),
    button(t.offer, () => void askWhom(live, missing), { look: "small" }),
  );
}

/**
 * @param {Live} live
 * @param {Entrant[]} missing
 */
function askWhom(live, missing) {
  const boxes = missing.map((entrant) => checkbox(nameTag(nameOf(entrant)), { name: entrant.id, checked: true }));
  return formDialog(t.offer, [h("p", t.hint), h("div", boxes)], t.withdraw, (/** @type {Record<string, string>} */ ticked) => {
    // All are written down at once, so that a lost network or a reload leaves nobody out.
    const leaving = Object.keys(ticked).filter((id) => live.entrant(id)?.status === "active");
    return Promise.all(leaving.map((entrant) => live.send({ type: "withdraw", entrant })));
  });
}
