// Refusals in words for people. A code that is not here is told by the service's own `detail`.

import { ApiError } from "./api.js";
import { strings } from "./language.js";

const explanations = strings({
  offline: {
    en: "The service is not answering. Check your network and try again.",
    fi: "Palvelin ei vastaa. Tarkista verkkoyhteys ja yritä uudelleen.",
  },
  database_unavailable: {
    en: "The service is having a break. Nothing is lost; try again in a moment.",
    fi: "Palvelussa on katko. Mitään ei ole kadonnut; yritä hetken päästä uudelleen.",
  },
  overloaded: {
    en: "The service is busy. Try again in a moment.",
    fi: "Palvelussa on ruuhkaa. Yritä hetken päästä uudelleen.",
  },
  rate_limited: {
    en: "That was too many in a short time. Wait a moment and try again.",
    fi: "Liian monta yritystä lyhyessä ajassa. Odota hetki ja yritä uudelleen.",
  },
  not_found: {
    en: "There is nothing at this address. Check that you have the whole link.",
    fi: "Tästä osoitteesta ei löydy mitään. Tarkista, että linkki on kokonainen.",
  },
  invalid_token: {
    en: "The token is unknown here, or has been revoked or replaced. Sign in with a code or a working token.",
    fi: "Tunnus on tuntematon, tai se on mitätöity tai vaihdettu. Kirjaudu koodilla tai voimassa olevalla tunnuksella.",
  },
  outside_scope: {
    en: "The token that this device is signed in with may not do that. Sign in with a code, or a token that may.",
    fi: "Tämän laitteen tunnuksella ei voi tehdä tätä. Kirjaudu koodilla tai laajemmalla tunnuksella.",
  },
  token_required: { en: "Sign in first.", fi: "Kirjaudu ensin." },
  sign_up_closed: {
    en: "This service takes no new players. Ask its operator for a token, and sign in with it.",
    fi: "Palvelu ei ota uusia pelaajia. Pyydä ylläpitäjältä tunnus ja kirjaudu sillä.",
  },
  not_player: {
    en: "The operator does not play. Sign out, and choose a name.",
    fi: "Ylläpitäjä ei pelaa. Kirjaudu ulos ja valitse itsellesi nimi.",
  },
  bug: {
    en: "This page ran into a fault. Reload it; nothing you sent is lost.",
    fi: "Sivulla tapahtui virhe. Päivitä sivu; mikään lähettämäsi ei ole kadonnut.",
  },
});

/** Adds a page's own codes, as `{ code: { en, fi } }`. */
export function explainCodes(table) {
  Object.assign(explanations, strings(table));
}

export function explain(error) {
  if (error instanceof ApiError) return explanations[error.code] ?? error.detail;
  console.error(error);
  return explanations.bug;
}
