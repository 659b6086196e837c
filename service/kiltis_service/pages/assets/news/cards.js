// What an item of news says and offers, as things stand now.

/** @import { Item } from "./inbox.js" */
/** @import { Content } from "../games/interface.js" */

import { hasSeat, keptSeat, namesAt } from "../board/seats.js";
import { get } from "../shared/api.js";
import { nameTag } from "../shared/controls.js";
import { GAME_NAMES } from "../shared/format.js";
import { identity } from "../shared/identity.js";
import { joinAndGo, matchOutbox } from "../shared/match-commands.js";
import { isStale } from "./inbox.js";
import { t } from "./strings.js";
import { reopenedCard, resultCard, undoneCard } from "./tournament-cards.js";

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {() => Content} detail
 * @property {{ label: string, href?: string, work?: () => Promise<unknown> }[]} ways
 * @property {string[]} toldAt The addresses of the pages that tell the same themselves.
 * @property {boolean} waits Whether it asks for something, so that having read it is not the end of it.
 */

const CARDS = {
  seat: seatCard,
  started: startedCard,
  missed: missedCard,
  round: roundCard,
  moved: roundCard,
  undone: undoneCard,
  reopened: reopenedCard,
  proposed: resultCard,
  rejected: resultCard,
  result: resultCard,
  corrected: correctedCard,
  opened: disputeCard,
  said: disputeCard,
  ruled: disputeCard,
};

/** A round whose table is not there yet. Another notice comes when it is. */
export const TOO_EARLY = "too early";

/**
 * Null once there is nothing to tell.
 * @param {Item} item
 * @returns {Promise<Card | typeof TOO_EARLY | null>}
 */
export function cardOf(item) {
  return CARDS[item.kind](item);
}

/** @param {Item} item */
async function seatCard({ subject }) {
  const match = await get(`/v1/matches/${subject}`);
  if (!keptSeat(match) || match.host === identity()?.id) return null;
  const host = match.host === "operator" ? t.operator : (await get(`/v1/players/${match.host}`)).name;
  return {
    title: match.rematch_of ? t.rematch : t.invitation,
    detail: () => (match.rematch_of ? t.asksAgain : t.invites)(nameTag(host), gameOf(match)),
    ways: [
      { label: t.join, work: () => joinAndGo(match) },
      { label: t.decline, work: () => matchOutbox(subject).send({ type: "decline" }) },
    ],
    toldAt: [subject, match.rematch_of].filter(Boolean).map((id) => `/matches/${id}`),
    waits: true,
  };
}

/** @param {Item} item */
async function startedCard({ subject }) {
  return playingCard(await get(`/v1/matches/${subject}`));
}

/** @param {Item} item */
async function missedCard({ match: id }) {
  const match = await get(`/v1/matches/${id}`);
  const [card, away] = [playingCard(match), match.seats[match.you]?.away];
  return card && (away || (match.prompt?.deadline && !match.move_seconds)) ? { ...card, title: away ? t.away : t.timeCalled } : null;
}

/** @param {any} match */
function playingCard(match) {
  if (!match.state || match.ended_at || match.you === null || match.seats[match.you].stand_in) return null;
  const href = `/matches/${match.id}`;
  return {
    title: t.started,
    detail: () => whichMatch(match),
    ways: [{ label: t.toOwnTable, href }],
    toldAt: [href],
    waits: false,
  };
}

/** @param {Item} item */
async function roundCard({ kind, subject }) {
  const { name, rounds, you } = await get(`/v1/tournaments/${subject}`, { show: "mine" });
  const { table } = you;
  if (table?.status !== "playing") return null;
  const page = `/tournaments/${subject}`;
  const href = table.match ? `/matches/${table.match}` : `${page}#you`;
  /** @type {Card["ways"][number]} */
  let way = { label: t.toTable(table.table), href };
  if (table.match) {
    const match = await get(`/v1${href}`).catch((error) => (error.code === "not_found" ? null : Promise.reject(error)));
    if (!match) return TOO_EARLY;
    if (match.ended_at || match.you !== null) return playingCard(match);
    if (match.status === "open") way = { label: t.joinTable(table.table), work: () => joinAndGo(match) };
  }
  return {
    title: kind === "round" ? t.nextRound : rounds[table.round - 1].moved.includes(you.entrant) ? t.moved : t.seatsChanged,
    detail: () => [nameTag(name), " · ", rounds[table.round - 1]?.final ? t.final : t.fixture(table)],
    ways: [way],
    toldAt: [href, page, `${page}#you`, `${page}#round`],
    waits: Boolean(table.match),
  };
}

/** @param {Item} item */
async function correctedCard(item) {
  const match = await get(`/v1/matches/${item.match}`);
  // A ruling and an undone round have cards of their own.
  if (!hasSeat(match) || match.verdict_source !== "report" || isStale(item, match.now)) return null;
  const href = `/matches/${match.id}`;
  return { title: t.corrected[match.verdict], detail: () => whichMatch(match), ways: [{ label: t.see, href }], toldAt: [href], waits: false };
}

/** @param {Item} item */
async function disputeCard(item) {
  const { kind, dispute, match: id } = item;
  const match = await get(`/v1/matches/${id}`);
  if (isStale(item, match.now)) return null;
  // What the desk has made of the table is not the ruling's doing.
  const verdict = kind === "ruled" && !["report", "undo", "absence"].includes(match.verdict_source) && t.verdicts[match.verdict];
  return {
    title: t.disputeTitles[kind],
    detail: () => [verdict && `${verdict} `, ...whichMatch(match)],
    ways: [{ label: t.read, href: `/matches/${id}/replay#${dispute}` }],
    toldAt: [],
    waits: false,
  };
}

/** @param {any} match */
function whichMatch(match) {
  return [match.tournament ? t.fixture(match.tournament) : gameOf(match), ": ", namesAt(match)];
}

/** @param {{ game: string }} match */
function gameOf({ game }) {
  return /** @type {Record<string, string>} */ (GAME_NAMES)[game] ?? game;
}
