// The line under a listed match: when it was, and how it went.

import { isUnscored, namesAt } from "../board/seats.js";
import { h } from "../shared/dom.js";
import { dateTime, number } from "../shared/format.js";
import { identity } from "../shared/identity.js";
import { t } from "./strings.js";

/**
 * @typedef {object} ListedMatch
 * @property {string | null} host
 * @property {{ player: string | null }[]} seats
 * @property {string} created_at
 * @property {string | null} ended_at
 * @property {string | null} end_reason
 * @property {{ seat: number, rank: number, score: number }[] | null} official_result
 */

/** The score is the reader's own, or the winner's where they had no seat. @param {ListedMatch} match */
export function matchFacts(match) {
  const me = identity()?.id;
  const seat = match.seats.findIndex(({ player }) => player === me);
  const results = (match.official_result ?? []).filter((result) => (seat < 0 ? result.rank === 1 : result.seat === seat));
  const winners = seat < 0 ? results.map((result) => match.seats[result.seat]) : [];
  const time = match.ended_at ?? match.created_at;
  const facts = [
    h("time", { datetime: time }, dateTime(time)),
    seat < 0 && match.host === me && (match.ended_at ? t.hosted : t.hosting),
    winners.length > 0 && t.wonBy(namesAt({ seats: winners }), winners.length),
    results.length > 0 && !isUnscored(match, results[0].score) && t.points(number(results[0].score), results[0].score),
    match.end_reason === "walkover" && t.walkover,
  ].filter(Boolean);
  return facts.map((fact, place) => [h("span", fact, place < facts.length - 1 && " ·"), " "]);
}
