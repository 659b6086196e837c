// The steps that need a public reason: undoing a round, reopening, disqualifying and reinstating.

import { field } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { nameOf } from "../tournament/names.js";
import { button, formDialog, nameList, textInput } from "../tournament/pieces.js";
import { switchOffNote } from "./advancing.js";
import { seatingDialog } from "./seating-commands.js";
import { t as desk } from "./strings.js";

/** @import { Live, Round } from "./seating-commands.js" */

const QUIET = { look: "quiet small" };

const t = strings({
  undoRound: { en: (/** @type {number} */ round) => `Undo round ${round}`, fi: (/** @type {number} */ round) => `Kumoa kierros ${round}` },
  undoFinal: { en: "Undo the final", fi: "Kumoa finaali" },
  willBeLost: { en: "This is lost for good:", fi: "Nämä menetetään pysyvästi:" },
  seating: { en: "its seating", fi: "sen pöytäjako" },
  results: {
    en: (/** @type {number} */ count) => `the ${count === 1 ? "result" : "results"} of ${counted(count, "table", "tables")}`,
    fi: (/** @type {number} */ count) => `${count} pöydän ${count === 1 ? "tulos" : "tulokset"}`,
  },
  matches: {
    en: (/** @type {number} */ count) => `${counted(count, "match", "matches")} still in play`,
    fi: (/** @type {number} */ count) => counted(count, "kesken oleva ottelu", "kesken olevaa ottelua"),
  },
  preview: { en: "the preview of what follows", fi: "seuraavan kierroksen esikatselu" },
  kept: {
    en: "Earlier rounds, penalties and withdrawals stay. To mend one score, correct its table instead.",
    fi: "Aiemmat kierrokset, rangaistukset ja keskeytykset säilyvät. Yksittäisen tuloksen voi korjata sen pöydästä.",
  },
  youPlayed: { en: "You play in it, and the log will say so.", fi: "Pelaat siinä itse, ja se merkitään lokiin." },
  passedOver: { en: "As the standings are now, the final should have had:", fi: "Nykyisen tilanteen mukaan finaaliin olisi kuulunut:" },
  cutAnew: {
    en: {
      running: "To play it with the right people, undo the final and cut again.",
      finished: "To play it with the right people, reopen, undo the final and cut again.",
    },
    fi: {
      running: "Jos finaali pelataan uudelleen, kumoa se ja karsi uudestaan.",
      finished: "Jos finaali pelataan uudelleen, avaa turnaus, kumoa finaali ja karsi uudestaan.",
    },
  },
  reopen: { en: "Reopen", fi: "Avaa uudelleen" },
  reopenTitle: { en: "Reopen the tournament?", fi: "Avataanko turnaus uudelleen?" },
  reopenHint: {
    en: "Nothing is lost. You can then play on or undo a round, and finish again.",
    fi: "Mitään ei menetetä. Voit sitten jatkaa pelejä tai kumota kierroksen ja päättää turnauksen uudelleen.",
  },
  disqualify: { en: "Disqualify", fi: "Sulje pois" },
  disqualifyHint: {
    en: "They are withdrawn and rank below everybody. The others keep their points. You can reinstate them, but an online match in play is lost for good.",
    fi: "Hän ei enää pelaa ja sijoittuu viimeiseksi. Muiden pisteet säilyvät. Päätöksen voi perua, mutta käynnissä olevan verkko-ottelun hän häviää lopullisesti.",
  },
  reinstate: { en: "Reinstate", fi: "Peru poissulkeminen" },
  reinstateHint: { en: "They get back the rank that their results give.", fi: "Hän saa takaisin tulostensa mukaisen sijan." },
});

/** @param {string} draft What the reason is for, so that one left unsent comes back for that only. */
function reasonField(draft) {
  return field(desk.reason, textInput("reason", { maxlength: 500, autofocus: true, "data-draft": draft }), desk.reasonHint);
}

/** @param {Live} live */
export function undoButton(live) {
  /** @type {Round | undefined} */
  const round = live.view.rounds[live.view.round - 1];
  if (!round) return false;
  const verb = round.final ? t.undoFinal : t.undoRound(round.round);
  const ask = () => {
    const form = { title: verb, content: [whatIsLost(live, round), reasonField(`undo.${round.round}`)], verb };
    seatingDialog(live, form, ({ reason }) => ({ type: "undo_round", reason: reason.trim() }));
  };
  return button(verb, ask, QUIET);
}

/**
 * @param {Live} live
 * @param {Round} round
 */
function whatIsLost({ view, latest }, round) {
  const playing = round.tables.filter(({ status }) => status === "playing").length;
  const decided = round.tables.length - playing;
  const losses = [t.seating, decided > 0 && t.results(decided), playing > 0 && round.mode === "online" && t.matches(playing), latest !== round && t.preview];
  const played = round.tables.some(({ entrants }) => entrants.includes(view.you.entrant));
  const lines = losses.filter(Boolean).map((loss) => h("li", loss));
  return [h("div.notice.bad", h("strong", t.willBeLost), h("ul.explained", lines)), h("p", t.kept, played && ` ${t.youPlayed}`, switchOffNote(view))];
}

/** @param {Live} live */
export function wrongFinalWarning(live) {
  const passedOver = live.latest?.passed_over.map((/** @type {string} */ id) => live.entrant(id)) ?? [];
  const advice = t.cutAnew[live.finished ? "finished" : "running"];
  return passedOver.length > 0 && h("p.notice.bad", { key: "passed-over" }, t.passedOver, " ", h("strong", nameList(passedOver)), `. ${advice}`);
}

/** @param {Live} live */
export function reopenButton(live) {
  return button(t.reopen, () => void withReason(live, t.reopenTitle, t.reopenHint + switchOffNote(live.view), t.reopen, { type: "reopen" }), QUIET);
}

/**
 * Disqualifies, or reinstates one who is disqualified.
 *
 * @param {Live} live
 * @param {{ id: string, name: string | null, disqualified: boolean }} entrant
 */
export function disqualifyButton(live, entrant) {
  const type = entrant.disqualified ? "reinstate" : "disqualify";
  return button(t[type], () => void withReason(live, `${t[type]}: ${nameOf(entrant)}`, t[`${type}Hint`], t[type], { type, entrant: entrant.id }));
}

/**
 * @param {Live} live
 * @param {string} title
 * @param {string} hint
 * @param {string} verb
 * @param {object} command
 */
function withReason(live, title, hint, verb, command) {
  const send = (/** @type {Record<string, string>} */ { reason }) => live.send({ ...command, reason: reason.trim() });
  return formDialog(title, [h("p", hint), reasonField(JSON.stringify(command))], verb, send);
}
