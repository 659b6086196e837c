// A tournament's settings in words.

import { counted } from "../shared/format.js";
import { strings } from "../shared/language.js";
import { t as common } from "./strings.js";

export const t = strings({
  name: { en: "Tournament's name", fi: "Turnauksen nimi" },
  rounds: { en: "Rounds", fi: "Kierroksia" },
  roundsHint: { en: "Not counting a final.", fi: "Ilman finaalia." },
  mode: { en: "Played", fi: "Pelitapa" },
  signUp: { en: "Sign-up", fi: "Ilmoittautuminen" },
  signUps: {
    en: { until_start: "Until round 1", open: "Open throughout", closed: "By invite only" },
    fi: { until_start: "Avoinna 1. kierrokseen asti", open: "Avoinna koko ajan", closed: "Vain kutsulla" },
  },
  checkIn: { en: "Check-in", fi: "Saapumisen kirjaus" },
  checkInOn: { en: "Seat only those who have checked in", fi: "Pöytiin vain saapuneiksi merkityt" },
  checkInOff: { en: "Everyone is seated", fi: "Kaikki jaetaan pöytiin" },
  roundLimit: { en: "Time for a round", fi: "Kierroksen aikaraja" },
  roundMinutes: { en: "Time for a round, in minutes", fi: "Kierroksen aikaraja minuutteina" },
  roundLimitHint: {
    en: "Shown on phones and the projector. It ends no game by itself.",
    fi: "Näkyy puhelimissa ja valkokankaalla. Ajan loppuminen ei itsessään päätä peliä.",
  },
  noLimit: { en: "No limit", fi: "Ei rajaa" },
  reports: { en: "Paper results", fi: "Korttipelien tulokset" },
  reportsOn: { en: "Players may report paper tables from their phones", fi: "Pelaajat voivat ilmoittaa korttipelin tuloksen puhelimella" },
  reportsOff: { en: "Officials enter them", fi: "Toimitsijat kirjaavat" },
  auto: { en: "Next round", fi: "Seuraava kierros" },
  autoOn: { en: "Advance automatically", fi: "Etene automaattisesti" },
  autoHint: {
    en: "You start round 1. The server starts each later round as soon as the last one ends, and then finishes.",
    fi: "Aloita itse 1. kierros. Palvelin aloittaa seuraavan heti edellisen päätyttyä ja päättää lopuksi turnauksen.",
  },
  startedBy: {
    en: { server: "The server starts it", host: "A host starts it" },
    fi: { server: "Palvelin aloittaa", host: "Järjestäjä aloittaa" },
  },
  final: { en: "Automatic final", fi: "Automaattinen finaali" },
  finalOn: { en: "End with a final of the best players", fi: "Lopuksi parhaiden finaali" },
  finalOf: { en: (size) => `The top ${size}`, fi: (size) => `${size} parasta` },
  noFinal: { en: "No final", fi: "Ei finaalia" },
  move: { en: "Time for a move", fi: "Siirtoaika" },
  grace: { en: "Wait for players", fi: "Pelaajien odotus" },
  clocksHint: {
    en: "For online rounds. After the wait, a stand-in plays for anyone missing.",
    fi: "Verkkokierroksille. Odotuksen jälkeen puuttuvan tilalla pelaa sijainen.",
  },
  away: { en: "Walking away", fi: "Poissaolot" },
  awayAfter: {
    en: (count) => `A stand-in takes over after ${counted(count, "missed clock", "missed clocks in a row")}`,
    fi: (count) => `Sijainen jatkaa, kun aika loppuu ${count === 1 ? "kerran" : `${count} kertaa peräkkäin`}`,
  },
  awayNever: { en: "Every clock is waited out", fi: "Siirtoaika odotetaan aina loppuun" },
  noClock: { en: "No clock", fi: "Ei kelloa" },
  tieBreaks: { en: "Tie-breaks, in order", fi: "Tasapisteiden ratkaisujärjestys" },
  none: { en: "None", fi: "Ei mitään" },
  up: { en: (name) => `Move up: ${name}`, fi: (name) => `Siirrä ylös: ${name}` },
  down: { en: (name) => `Move down: ${name}`, fi: (name) => `Siirrä alas: ${name}` },
  more: { en: "Clocks and tie-breaks", fi: "Kellot ja tasapisteet" },
});

export function timeSpan(seconds) {
  if (seconds === null) return t.noClock;
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** As `[label, value]`. */
export function settingLines(settings) {
  return [
    [t.rounds, settings.rounds],
    [t.mode, common.modes[settings.mode]],
    [t.signUp, t.signUps[settings.sign_up]],
    [t.checkIn, settings.check_in ? t.checkInOn : t.checkInOff],
    [t.reports, settings.player_reports ? t.reportsOn : t.reportsOff],
    [t.auto, t.startedBy[settings.auto_advance ? "server" : "host"]],
    ...(settings.auto_advance ? [[t.final, settings.final_size ? t.finalOf(settings.final_size) : t.noFinal]] : []),
    [t.roundLimit, settings.round_seconds ? timeSpan(settings.round_seconds) : t.noLimit],
    [t.move, timeSpan(settings.move_seconds)],
    [t.grace, timeSpan(settings.grace_seconds)],
    [t.away, settings.away_after ? t.awayAfter(settings.away_after) : t.awayNever],
    [t.tieBreaks, settings.tie_breaks.map((name) => common.tieBreaks[name]).join(", ") || t.none],
  ];
}
