// The check on its own. The service serves it as one file, which asks nothing of any server.

/** @import { Papers } from "./reading.js" */
/** @import { Verdict } from "./verify.js" */

import { GAME_NAMES } from "../games/names.js";
import { field, select } from "../shared/controls.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { language, otherLanguage, switchLanguage } from "../shared/language.js";
import { checkGiven } from "./given.js";
import { keysIn, readPapers, Unreadable } from "./reading.js";
import { checkPanel, outcomeOf, report, saveCheckLink } from "./report.js";
import { complaints, filled, t } from "./strings.js";

/** @typedef {{ name: string, papers?: Papers, complaint?: string }} Given */

/** @type {Given[]} */
let files = [];
const typed = { commitment: "", playerKey: "", serverKeys: "" };
/** Null while the check runs. @type {Awaited<ReturnType<typeof checkGiven>> | null} */
let checked = { verdicts: [], remarks: [] };
let shown = 0;
let running = new AbortController();
const main = h("main.page.narrow");

document.documentElement.lang = language;
document.title = `${t.title} · Kiltis`;
document.body.replaceChildren(main);
// Else the browser would leave the page to show the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  add([...event.dataTransfer.files]);
});
draw();

/** @param {File[]} chosen */
async function add(chosen) {
  const read = await Promise.all(chosen.map(readFile));
  // A file that could not be read makes way for its mended self. Two that could may be two histories.
  const stays = (/** @type {Given} */ { name, papers }) => papers || !read.some((file) => file.name === name);
  files = [...files.filter(stays), ...read];
  await check();
}

/** @type {(file: File) => Promise<Given>} */
async function readFile(file) {
  try {
    return { name: file.name, papers: readPapers(new Uint8Array(await file.arrayBuffer())) };
  } catch (error) {
    return { name: file.name, complaint: error instanceof Unreadable ? filled(complaints[error.complaint], error.detail) : complaints.unopened };
  }
}

/** Null if it is not what the field takes. @param {keyof typeof typed} name */
function typedKeys(name) {
  const keys = keysIn(typed[name]);
  return keys && (keys.length < 2 || name === "serverKeys") ? keys : null;
}

async function check() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  checked = null;
  draw();
  const given = { commitment: typedKeys("commitment")?.[0] ?? null, playerKey: typedKeys("playerKey")?.[0] ?? null, serverKeys: typedKeys("serverKeys") ?? [] };
  const readable = files.flatMap(({ papers }) => papers ?? []);
  const done = await checkGiven(readable, given, signal);
  if (signal.aborted) return;
  done.verdicts.sort((one, other) => Number(!one.findings.fault) - Number(!other.findings.fault));
  [checked, shown] = [done, 0];
  draw();
}

function draw() {
  render(
    main,
    h("header.row.between", h("h1", t.title), h("button.button.small", { lang: otherLanguage, onclick: switchLanguage }, t.otherLanguage)),
    h("p.muted", t.lead, " ", location.protocol.startsWith("http") && saveCheckLink()),
    h("section.panel", { key: "given" }, fileChoice(), h("ul.list.given-files", files.map(fileLine)), typedFields()),
    h("div.stack", { "aria-live": "polite" }, checked ? outcome(checked) : checkPanel("pending", t.checking)),
  );
}

function fileChoice() {
  const onchange = async (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget: input }) => {
    await add([...(input.files ?? [])]);
    input.value = "";
  };
  return field(
    t.files,
    h("span.file-choice", h("span.button.primary", h("input", { type: "file", multiple: true, title: "", onchange }), t.choose)),
    t.filesHint,
  );
}

/** @param {Given} file */
function fileLine(file) {
  const onclick = () => {
    files = files.filter((other) => other !== file);
    check();
  };
  const remove = h("button.button.quiet.square", { onclick, "aria-label": filled(t.remove, file.name) }, icon("close"));
  return h("li", h("div.row", h("bdi.grow", file.name), remove), file.complaint && h("p.notice.bad", { role: "alert" }, file.complaint));
}

function typedFields() {
  const box = (/** @type {keyof typeof typed} */ name) => {
    const oninput = (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget }) => {
      typed[name] = currentTarget.value;
      check();
    };
    const input = h("input", { name, oninput, autocomplete: "off", autocapitalize: "none", spellcheck: "false", "aria-invalid": !typedKeys(name) });
    return field(t[name], input, !typedKeys(name) && t.notHex);
  };
  return h("details", h("summary", t.noted), h("div.stack.tight", box("commitment"), box("playerKey"), box("serverKeys")));
}

/** @param {NonNullable<typeof checked>} result */
function outcome({ verdicts, remarks }) {
  const failures = verdicts.filter(({ findings }) => findings.fault).length;
  const onchange = (/** @type {{ currentTarget: HTMLSelectElement }} */ { currentTarget }) => {
    shown = Number(currentTarget.value);
    draw();
  };
  const options = verdicts.map((verdict, place) => [place, `${t[outcomeOf(verdict)]}: ${nameOf(verdict)}`]);
  // Green would pass for a verdict on the whole tournament.
  const [mood, passed] = files.some(({ papers }) => papers?.wholes) ? [null, t.matchesPassed] : ["good", t.allPassed];
  const many = verdicts.length > 1 && [
    h("p.notice.tally", { class: failures ? "bad" : mood }, h("strong", filled(failures ? t.someFailed : passed, verdicts.length, failures))),
    field(t.match, select({ onchange }, options, shown)),
  ];
  return [
    remarks.map(({ text, bad }) => h("p.notice", { class: bad && "bad" }, text)),
    many,
    verdicts[shown] && [
      h("p.checked-match", h("bdi", nameOf(verdicts[shown])), h("br"), h("small", verdicts[shown].record.match)),
      report(verdicts[shown], draw),
    ],
  ];
}

/** What tells it from the others comes first, since a phone's picker cuts the end. @param {Verdict} verdict */
function nameOf({ record, entries }) {
  const { game, fixture } = entries[0]?.data ?? {};
  const file = files.find(({ papers }) => papers?.records.includes(record));
  const [table, seats] = [fixture && filled(t.table, fixture.round, fixture.table), record.unsigned?.seat_names];
  const players = Array.isArray(seats) && seats.filter((name) => typeof name === "string").join(", ");
  const place = file?.papers?.records.length === 1 ? [file.name, table, players] : [table, players, file?.name];
  return [...place, Object.entries(GAME_NAMES).find(([id]) => id === game)?.[1]].filter(Boolean).join(" · ");
}
