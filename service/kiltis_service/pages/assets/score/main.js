// The score calculator. The service does the sums, so they agree with a match's.

import { FORMULAS } from "../games/fuksimatrikkeli/strings.js";
import { post } from "../shared/api.js";
import { seatColour, segmented } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { explain } from "../shared/problems.js";
import { startPage } from "../shared/shell.js";
import { coalesced } from "../shared/stream.js";
import { t } from "./strings.js";

const [FIRST_GROUPS, MOST_GROUPS, LARGEST_GROUP] = [4, 24, 1000];

startPage(t.title, (main) => {
  main.classList.add("narrow");
  // Sizes are kept as typed, so that drawing never rewrites a field under the cursor.
  const state = { sizes: Array(FIRST_GROUPS).fill(""), scoring: "formula", score: 0, problem: null };
  const draw = () => render(main, page(state, change));
  const count = coalesced(async () => {
    Object.assign(state, await scoreOf(state));
    draw();
  });
  const change = (changes) => {
    Object.assign(state, changes);
    draw();
    count();
  };
  draw();
});

async function scoreOf({ sizes, scoring }) {
  if (!sizes.every((size) => /^\s*\d*\s*$/.test(size) && Number(size) <= LARGEST_GROUP)) return { problem: t.wholeNumbers(LARGEST_GROUP) };
  try {
    const { score } = await post("/v1/games/fuksimatrikkeli/score", { groups: sizes.map(Number), scoring }, { token: null, tries: Infinity });
    return { score, problem: null };
  } catch (error) {
    return { problem: explain(error) };
  }
}

function page({ sizes, scoring, score, problem }, change) {
  const resize = (place, size) => change({ sizes: sizes.map((each, at) => (at === place ? size : each)) });
  return [
    h("div.stack.tight", h("h1", t.title), h("p.muted", t.lead)),
    h("div.cloth.tally", { role: "status" }, h("span", t.score), problem ? h("p", problem) : h("strong", number(score))),
    h(
      "section.panel",
      h("ul.groups", sizes.map((size, place) => groupRow(size, place, resize))),
      h(
        "div.row.between",
        h("button.button", { disabled: sizes.length >= MOST_GROUPS, onclick: () => change({ sizes: [...sizes, ""] }) }, icon("plus"), t.addGroup),
        h("button.button.quiet", { onclick: () => change({ sizes: sizes.map(() => "") }) }, t.clear),
      ),
    ),
    h(
      "section.panel",
      segmented(t.method, "scoring", Object.entries(FORMULAS), scoring, (chosen) => change({ scoring: chosen })),
      h("p.muted", t.methods[scoring]),
      h("a", { href: "/rules/fuksimatrikkeli" }, t.rules),
    ),
  ];
}

function groupRow(size, place, resize) {
  const name = t.group(place + 1);
  const step = (by, picture, label) => {
    const onclick = () => resize(place, String(Math.max(0, Math.min(LARGEST_GROUP, (parseInt(size) || 0) + by))));
    return h("button.button.square", { "aria-label": label, onclick }, icon(picture));
  };
  return h(
    "li",
    { key: place },
    h("span.patch", { style: seatColour(place), "aria-hidden": true }, name),
    step(-1, "minus", t.fewer(name)),
    h("input", { inputmode: "numeric", placeholder: "0", value: size, "aria-label": name, oninput: (event) => resize(place, event.currentTarget.value) }),
    step(1, "plus", t.more(name)),
  );
}
