// A tournament that advances by itself: what the server waits for, and taking over from it.

import { h } from "../shared/dom.js";
import { strings } from "../shared/language.js";
import { button } from "../tournament/pieces.js";
import { damagedPlaces } from "./damage.js";

/** @import { Live } from "./seating-commands.js" */

const NEEDS_AN_OFFICIAL = ["flags", "disputes", "damage", "entrants", "no_shows"];

const t = strings({
  waits: {
    en: {
      first_round: "Once a host has started round 1, the server runs the rest.",
      resume: "The server goes on when the clocks are resumed.",
      results: "The server goes on when every table has a result.",
      flags: "The server waits for an official to settle the rejected results.",
      disputes: "The server waits for a ruling on each open dispute.",
      damage: "The server waits for an official to settle the damaged tables.",
      entrants: "The server waits for players: too few are left to fill a table. Bring somebody back, or finish.",
      no_shows: "The server waits, as too few came to their tables. It goes on when a host takes the next step.",
      server: "The server is taking the next step.",
    },
    fi: {
      first_round: "Kun järjestäjä on aloittanut 1. kierroksen, palvelin hoitaa loput.",
      resume: "Palvelin jatkaa, kun kellot käynnistetään.",
      results: "Palvelin jatkaa, kun joka pöydällä on tulos.",
      flags: "Palvelin odottaa, että toimitsija ratkaisee kiistetyt tulokset.",
      disputes: "Palvelin odottaa, että avoimet protestit ratkaistaan.",
      damage: "Palvelin odottaa, että toimitsija ratkaisee vioittuneet pöydät.",
      entrants: "Palvelin odottaa pelaajia: heitä ei riitä yhteenkään pöytään. Palauta joku mukaan tai päätä turnaus.",
      no_shows: "Palvelin odottaa, koska liian harva saapui pöytäänsä. Se jatkaa, kun järjestäjä vie turnausta eteenpäin.",
      server: "Palvelin vie turnausta eteenpäin.",
    },
  },
  takeOver: { en: "Stop advancing automatically", fi: "Lopeta automaattinen eteneminen" },
  switchesOff: { en: "This also stops the tournament advancing automatically.", fi: "Samalla turnauksen automaattinen eteneminen loppuu." },
});

/** @param {Live} live */
export function waitingLine(live) {
  const { view, progress } = live;
  let wait = view.waiting_for === "server" && progress.disputed.length > 0 ? "disputes" : view.waiting_for;
  if (["results", "disputes"].includes(wait) && damagedPlaces(live).length > 0) wait = "damage";
  return wait && h("p", { key: "waiting", class: NEEDS_AN_OFFICIAL.includes(wait) && "notice" }, t.waits[wait]);
}

/** @param {Live} live */
export function serverSteps({ view, progress }) {
  return view.waiting_for === "server" && progress.disputed.length === 0;
}

/** @param {Live} live */
export function takeOverButton(live) {
  return live.view.waiting_for && button(t.takeOver, () => live.send({ type: "configure", auto_advance: false }), { look: "quiet small" });
}

/** @param {Live["view"]} view */
export function switchOffNote(view) {
  return view.settings.auto_advance ? ` ${t.switchesOff}` : "";
}
