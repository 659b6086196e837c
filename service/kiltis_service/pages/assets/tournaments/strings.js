import { strings } from "../shared/language.js";

export const t = strings({
  pitch: {
    en: "Run a whole evening, on phones or with real cards: sign-ups, seating, scores and standings.",
    fi: "Vedä koko ilta puhelimilla tai oikeilla korteilla: ilmoittautumiset, pöytäjako, tulokset ja tilanne.",
  },
  host: { en: "Host a tournament", fi: "Järjestä turnaus" },
  yours: { en: "Your tournaments", fi: "Omat turnaukset" },
  others: { en: "Other tournaments", fi: "Muut turnaukset" },
  listed: { en: "Public tournaments", fi: "Julkiset turnaukset" },
  none: { en: "None listed", fi: "Listalla ei ole mitään" },
  noneAdvice: { en: "Ask your host for the link, or host one yourself.", fi: "Pyydä järjestäjältä linkki, tai järjestä turnaus itse." },
  game: { en: "Game", fi: "Peli" },
  tableSize: { en: "Largest table", fi: "Suurin pöytä" },
  players: { en: (count) => `${count} players`, fi: (count) => `${count} pelaajaa` },
  format: { en: "Seating", fi: "Pöytäjako" },
  formatHint: {
    en: "Swiss seats equals together. Mixer has you meet as many as possible.",
    fi: "Sveitsiläisessä tasaväkiset kohtaavat. Sekoituksessa kohtaat mahdollisimman monta.",
  },
  showInList: { en: "Show in the public list", fi: "Näytä julkisessa listassa" },
  create: { en: "Create", fi: "Luo turnaus" },
});
