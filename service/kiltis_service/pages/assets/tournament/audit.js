// The audit log, newest first: who did what and why, and who was refused.

import { nameTag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { dateTime, number, timeOfDay } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { explainCode } from "../shared/problems.js";
import { t as shared } from "../shared/strings.js";
import { button, nameList, roundTitle } from "./pieces.js";
import { t as results } from "./result-strings.js";
import { markOf } from "./results.js";
import { settingLines } from "./settings-words.js";
import { t } from "./strings.js";

const AT_A_TIME = 100;
const MOST_NAMED = 4;
export const COMMANDS = strings({
  create: { en: "Tournament created", fi: "Turnaus luotu" },
  configure: { en: "Settings changed", fi: "Asetusten muutos" },
  appoint: { en: "Official appointed", fi: "Toimitsijan nimitys" },
  dismiss: { en: "Official dismissed", fi: "Toimitsijan vapautus" },
  enter: { en: "Sign-up", fi: "Ilmoittautuminen" },
  add_entrant: { en: "Walk-in", fi: "Osallistujan lisäys" },
  add_bot: { en: "Bots added", fi: "Bottien lisäys" },
  import: { en: "Import", fi: "Tuonti" },
  claim: { en: "Invite claimed", fi: "Kutsun lunastus" },
  reissue_invite: { en: "New invite code", fi: "Uusi kutsukoodi" },
  check_in: { en: "Check-in", fi: "Saapuminen" },
  withdraw: { en: "Withdrawal", fi: "Keskeytys" },
  return: { en: "Return", fi: "Paluu" },
  rename_entrant: { en: "Name changed", fi: "Nimen muutos" },
  remove_entrant: { en: "Entrant removed", fi: "Osallistujan poisto" },
  pair_round: { en: "Pairing", fi: "Pöytäjako" },
  cut: { en: "Cut to the final", fi: "Karsinta finaaliin" },
  swap: { en: "Seats swapped", fi: "Paikkojen vaihto" },
  move: { en: "Player moved", fi: "Pelaajan siirto" },
  undo_round: { en: "Round undone", fi: "Kierroksen kumoaminen" },
  start_round: { en: "Round started", fi: "Kierroksen aloitus" },
  report_result: { en: "Scores entered", fi: "Pisteiden kirjaus" },
  propose_result: { en: "Result proposed", fi: "Tulosehdotus" },
  confirm_result: { en: "Result confirmed", fi: "Tuloksen vahvistus" },
  reject_result: { en: "Result rejected", fi: "Tuloksen kiistäminen" },
  take_match_result: { en: "Result from the match", fi: "Tulos ottelusta" },
  void_table: { en: "Table voided", fi: "Pöydän mitätöinti" },
  penalize: { en: "Penalty", fi: "Rangaistus" },
  lift_penalty: { en: "Penalty lifted", fi: "Rangaistuksen peruminen" },
  disqualify: { en: "Disqualification", fi: "Poissulkeminen" },
  reinstate: { en: "Disqualification lifted", fi: "Poissulkemisen peruminen" },
  pause: { en: "Clocks paused", fi: "Kellojen pysäytys" },
  resume: { en: "Clocks resumed", fi: "Kellojen käynnistys" },
  finish: { en: "Tournament finished", fi: "Turnauksen päätös" },
  reopen: { en: "Tournament reopened", fi: "Turnauksen avaaminen uudelleen" },
});

let shown = AT_A_TIME;

export function auditLog(live) {
  const more = () => {
    shown += AT_A_TIME;
    live.redraw();
  };
  const rows = live.audit.map((entry, place) => ({ entry, place })).slice(-shown).reverse();
  return h(
    "section.panel",
    h("h2", t.auditLog),
    h("p.muted", t.auditHint),
    h("ol.list.audit", rows.map(({ entry, place }) => row(live, entry, place))),
    live.audit.length > shown && button(t.older, more, { look: "quiet small" }),
  );
}

function row(live, { kind, at, actor, command, code, data, reason }, place) {
  const parts = data ? particulars(live, command, data, place) : [];
  return h(
    "li",
    { key: place },
    h("time.muted", { datetime: at, title: dateTime(at) }, timeOfDay(at)),
    h(
      "div",
      h("strong", data?.mended ? t.mended : (COMMANDS[command] ?? t.otherCommand)),
      kind === "refused" && [" ", h("span.badge.bad", t.refused), " ", h("q", explainCode(code))],
      parts.map((part) => [" · ", part]),
      data?.played && [" ", h("span.badge.bad", t.undoneByPlayer)],
      reason && data?.tables === undefined && h("q", h("bdi", reason)),
    ),
    h("small.muted", playerName(live, actor)),
  );
}

function particulars(live, command, data, place) {
  const entrant = (id) => live.entrant(id) ?? { name: t.removed };
  const entrants = data.entrants?.map((each) => entrant(each.id ?? each));
  const lifted = live.audit.find(({ kind, seq }) => kind === "accepted" && seq === data.penalty)?.data;
  const whom = data.entrant ?? lifted?.entrant;
  const score = ({ score_milli: milli, tie_break: tie }) => `${number(milli / 1000)}${tie === null ? "" : ` (${tie})`}`;
  const placing = (each, seat) => {
    const mark = markOf(data, each.entrant);
    return [seat > 0 && ", ", nameTag(entrant(each.entrant).name), " ", mark ? `(${results.marks[mark].toLowerCase()})` : score(each)];
  };
  // A preview that was replaced, or a round that was undone, had the same number but may have been of the other kind.
  const pairing = data.round && live.audit.findLast((entry, at) => at <= place && entry.data?.tables && entry.data.round === data.round);
  return [
    data.round && command !== "cut" && roundTitle(pairing?.data ?? data),
    data.table && t.table(data.table),
    whom && nameTag(entrant(whom).name),
    entrants && (entrants.length > MOST_NAMED ? t.entrants(entrants.length) : nameList(entrants)),
    data.player && playerName(live, data.player),
    data.role && t.roles[data.role],
    data.points_milli > 0 && number(-data.points_milli / 1000),
    data.ruled && t.ruled,
    (data.placings ?? data.absent?.map((id) => ({ entrant: id })))?.map(placing),
    command === "configure" && changedSettings(live, data, place),
  ].filter(Boolean);
}

function changedSettings(live, data, place) {
  const earlier = live.audit.slice(0, place).filter(({ kind }) => kind === "accepted");
  const last = earlier.findLastIndex((entry) => entry.data.settings);
  const switchedOff = earlier.slice(last).some(({ command }) => command === "undo_round" || command === "reopen");
  const before = settingLines({ ...earlier[last].data.settings, ...(switchedOff && { auto_advance: false }) }).map(String);
  const changed = settingLines(data.settings).filter((line) => !before.includes(String(line)));
  return [...(data.renamed ? [t.name] : []), ...changed.map((line) => line.join(": "))].join(" · ");
}

function playerName({ view }, player) {
  if (player === "server") return t.server;
  if (player === "operator") return shared.operator;
  const known = [...view.officials, ...view.entrants].find((each) => each.player === player);
  return known ? nameTag(known.name) : h("code", player);
}
