// What stands in for a damaged match, at its table and in its replay, with the way back to its tournament.

/** @import { Damage } from "../shared/repair.js" */

import { nowTelling } from "../news/told-by-page.js";
import { get } from "../shared/api.js";
import { backOff } from "../shared/connection.js";
import { h, render } from "../shared/dom.js";
import { identity } from "../shared/identity.js";
import { strings } from "../shared/language.js";
import { unlessDamaged } from "../shared/problems.js";
import { isDamage, untilRepaired } from "../shared/repair.js";
import { setTitle } from "../shared/shell.js";
import { empty, failure } from "../shared/states.js";
import { follow } from "../shared/stream.js";

/** @typedef {{ id: string, rounds: { tables: { match: string | null, status: string }[] }[] }} Tournament */

const NEWEST_TOURNAMENTS = 20;

const t = strings({
  title: { en: "A damaged match", fi: "Vioittunut peli" },
  toTournament: { en: "Back to the tournament", fi: "Takaisin turnaukseen" },
  settled: {
    en: { void: "Your table has been voided", finished: "Your table has its result" },
    fi: { void: "Pöytäsi on mitätöity", finished: "Pöytäsi tulos on kirjattu" },
  },
  settledHint: {
    en: "The match is damaged and cannot be shown, but you need not wait for it. The tournament's page has your points and what comes next.",
    fi: "Peli on vioittunut, eikä sitä voi näyttää, mutta sitä ei tarvitse odottaa. Turnauksen sivulta näet pisteesi ja sen, miten ilta jatkuu.",
  },
});

let shown = false;

/** Whether the page has been given over to `showDamagedMatch`, and must draw nothing else. */
export function showsDamage() {
  return shown;
}

/**
 * It stays until the match is repaired. The page's streams have stopped, so it is then loaded anew.
 * @param {HTMLElement} main
 * @param {Damage} damage
 * @param {string} [tournament] Its id, if the page read the match before the damage.
 */
export async function showDamagedMatch(main, damage, tournament) {
  if (shown) return;
  shown = true;
  const match = damage.params.stream;
  const draw = (status = "") => {
    const back = tournament && h("a.button.primary", { href: `/tournaments/${tournament}` }, t.toTournament);
    const settled = t.settled[status];
    render(main, settled ? h("div.state", { key: "settled", role: "alert" }, empty(settled, t.settledHint, back)) : failure(damage, undefined, back));
  };
  nowTelling(() => false);
  setTitle(t.title);
  draw();
  untilRepaired(damage).then(() => location.reload());

  tournament ??= await ownTournamentWith(match);
  if (!tournament) return;
  draw();
  const onEvents = (/** @type {{ tournament: Tournament | null }[]} */ changes) => {
    for (const change of changes) if (change.tournament) draw(tableOf(change.tournament, match)?.status);
  };
  const listen = () => follow(`/v1/tournaments/${tournament}/mine/stream`, { after: null, states: true, onEvents, onError });
  const onError = (/** @type {Damage} */ error) => isDamage(error) && untilRepaired(error).then(listen);
  listen();
}

/**
 * The match cannot say where it belongs, but the caller's own tournaments can.
 * @param {string} match
 * @returns {Promise<string | undefined>}
 */
async function ownTournamentWith(match) {
  const player = identity()?.id;
  for (let failures = 0; player; failures++) {
    try {
      const { tournaments } = await get("/v1/tournaments", { player, limit: NEWEST_TOURNAMENTS });
      for (const { id } of tournaments) {
        const own = await get(`/v1/tournaments/${id}`, { show: "mine" }).catch(unlessDamaged);
        if (own && tableOf(own, match)) return id;
      }
      return;
    } catch (error) {
      const { passing, retryAfter } = /** @type {{ passing?: boolean, retryAfter?: number }} */ (error);
      if (!passing) return;
      await backOff(failures, retryAfter);
    }
  }
}

/**
 * @param {Tournament} tournament
 * @param {string} match
 */
function tableOf({ rounds }, match) {
  return rounds.flatMap(({ tables }) => tables).find((table) => table.match === match);
}
