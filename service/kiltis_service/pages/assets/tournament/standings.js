// The standings, with every figure that the order rests on.

import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { language } from "../shared/language.js";
import { empty } from "../shared/states.js";
import { nameMatches, nameOf } from "./names.js";
import { link, searchBox } from "./pieces.js";
import { t as words } from "./result-strings.js";
import { t } from "./strings.js";

const FIGURES = {
  wins: (line) => number(line.wins),
  opponent_points: (line) => fixed(line.opponent_points, 3),
  score_share: (line) => `${fixed(100 * line.score_share, 1)}\u00a0%`,
  lot: (line) => String(line.lot),
};
// With fewer, the intervals are too wide to be worth a line on a phone.
const ROUNDS_FOR_PHONES = 10;

let search = "";

export function fixed(value, decimals) {
  // Halves go up as in the CSV, by the decimal digits: in binary, 0.075 is a little less.
  const steps = Math.sign(value) * Math.round(Math.abs(value * 10 ** decimals).toPrecision(12));
  return (steps / 10 ** decimals).toFixed(decimals).replace("-", "−").replace(".", language === "fi" ? "," : ".");
}

export function standingsPanel(live) {
  if (!live.ranked) return empty(t.noStandings, t.noStandingsAdvice);
  const { standings, tie_breaks: tieBreaks } = live.standings;
  const lines = standings.filter((line) => nameMatches(line, search));
  const onSearch = (text) => {
    search = text;
    live.redraw();
  };
  const csv = (separator) => `${live.path}/standings?format=csv&separator=${separator}`;
  const [usual, other] = language === "fi" ? ["semicolon", "comma"] : ["comma", "semicolon"];
  const head = [h("th.numeric", t.rank), h("th", t.name), h("th.numeric", t.points), tieBreaks.map((name) => h("th.numeric.tie-break", { key: name }, t.tieBreaks[name])), h("th.numeric.per-round", t.perRound)];
  const long = standings.some((line) => line.per_round?.rounds >= ROUNDS_FOR_PHONES);
  return [
    h("div.toolbar", searchBox(t.findName, search, onSearch), link("CSV", csv(usual), { picture: "download", download: true, "aria-label": t.downloadCsv })),
    lines.length === 0
      ? empty(t.nobodyFound, t.nobodyFoundAdvice)
      : h("div.panel.standings", h("table", { "aria-label": t.tabs.standings }, h("thead", h("tr", head)), h("tbody", lines.map((line) => row(live, line, tieBreaks, long))))),
    h(
      "section.panel",
      h("h2", t.howRanked),
      h("p", t.pointsExplained),
      h("ol.explained", tieBreaks.map((name) => h("li", { key: name }, h("strong", t.tieBreaks[name]), `: ${t.tieBreakHints[name]}`))),
      h("p", words.lastPlaces),
      h("p", { class: !long && "per-round" }, h("strong", t.perRoundShort), `: ${t.perRoundExplained}`),
      h("p", h("a", { href: csv(other), download: true }, t.otherCsv)),
    ),
  ];
}

function perRound({ per_round: { mean, low, high } }) {
  return `${fixed(mean, 2)} (${fixed(low, 2)}–${fixed(high, 2)})`;
}

function row(live, line, tieBreaks, long) {
  const inShort = tieBreaks.map((name, place) => [place > 0 && " · ", h("span", `${t.tieBreaksShort[name]} ${FIGURES[name](line)}`)]);
  return h(
    "tr",
    { key: line.entrant, class: line.entrant === live.view.you.entrant && "mine" },
    h("td.numeric", h("span.rank", { "data-rank": line.rank }, line.rank)),
    h(
      "th",
      { scope: "row" },
      nameTag(nameOf(live.entrant(line.entrant) ?? line)),
      line.final_rank !== null && [" ", h("span.badge.gold", t.inFinal(line.final_rank))],
      line.status !== "active" && [" ", line.disqualified ? h("span.badge.bad", words.disqualified) : h("span.badge", t.entrantStatus[line.status])],
      h("small.in-short", inShort),
      long && line.per_round && h("small.in-short.interval", `${t.perRoundShort} `, h("span", perRound(line))),
      penaltyLines(line),
    ),
    h("td.numeric.points", { title: line.exact.points }, fixed(line.points, 2)),
    tieBreaks.map((name) => h("td.numeric.tie-break", { key: name, title: line.exact[name] }, FIGURES[name](line))),
    h("td.numeric.per-round", line.per_round && perRound(line)),
  );
}

export function penaltyLines({ penalties }) {
  return penalties.map(({ id, points, reason }) =>
    h("small.penalty", { key: id }, points ? t.penalty(number(points)) : t.warning, reason && [": ", h("bdi", reason)]),
  );
}
