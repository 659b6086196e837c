// What stands in for content that is on its way, absent or out of reach. Each says what to do.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { setIdentity } from "./identity.js";
import { explain } from "./problems.js";
import { isDamage } from "./repair.js";
import { t } from "./strings.js";

export function loading() {
  return h("div.state.loading", { key: "loading", role: "status" }, emblem("coffee"), h("strong", t.loading), h("p", t.loadingHint));
}

export function empty(title, advice, ...actions) {
  return h("div.state", { key: "empty" }, emblem("sofa"), h("strong", title), h("p", advice), h("div.row", actions));
}

export function failure(error, retry = () => location.reload(), wayBack) {
  const again = h("button.button.primary", { onclick: retry }, t.tryAgain);
  const lobby = h("a.button", { href: "/" }, t.toLobby);
  let [title, actions] = [t.failed, [again, lobby]];
  if (error.code === "offline") [title, actions] = [t.noConnection, [again]];
  if (error.code === "not_found") [title, actions] = [t.notFound, [lobby]];
  if (isDamage(error)) actions = [wayBack, lobby];
  if (error.code === "invalid_token") {
    const signIn = h("a.button.primary", { href: accountAddress() }, t.signIn);
    [title, actions] = [t.signedOut, [signIn, h("button.button", { onclick: signOut }, t.goOnSignedOut)]];
  }
  const words = [h("strong", title), h("p", explain(error)), isDamage(error) && h("p", t.comesBack)];
  return h("div.state.failure", { key: "failure", role: "alert", class: error.code === "invalid_token" && "signed-out" }, emblem("warning"), words, h("div.row", actions));
}

/** The account page, which comes back here after a sign-in. */
export function accountAddress() {
  const here = location.pathname;
  return here === "/" || here === "/account" ? "/account" : `/account?${new URLSearchParams({ back: here })}`;
}

function signOut() {
  setIdentity(null);
  location.reload();
}

function emblem(name) {
  return h("span.emblem", icon(name));
}
