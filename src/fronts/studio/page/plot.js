// Plotting. The plot is the server's, and this only shows it and passes on what the person says.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { askPerson, button, byId, element, fill, refill, swatch } from "./dom.js";
import { shortened, textIsReady } from "./editor.js";
import { durationText, metresText } from "./format.js";
import { inkOutside } from "./ink.js";
import { showPicture } from "./paper.js";
import { offerQuickerPlot, withdrawOffer } from "./quicker.js";
import { coverPicture, showInkView } from "./rendering.js";
import { save } from "./saving.js";
import { ServerFault, ask, askPicture } from "./server.js";

/** @type {PlotStatus} */
let status = { state: "idle", message: "", plot: 0, question: 0 };
let isUnfinished = false;
let isPlottable = false;
/**
 * The sheet is known by its plot's number, or by its config's name if it is from a journal.
 * @type {{sheet: number | string, picture: (Picture & {left?: Point[]}) | null, left: string, time: number}}
 */
let ink = { sheet: 0, picture: null, left: "", time: 0 };
/** What the news and the buttons were last built from. */
let shownState = "";
const machine = element("select", { "aria-label": "Plotter" });
const pen = element("select", { "aria-label": "Pens to plot" });
const phone = matchMedia("(max-width: 760px)");

const isOpen = () => !byId("plot").hidden;
const isBusy = () => ["planning", "moving", "waiting", "drawing"].includes(status.state);
const isOwn = () => status.name === doc.name;

/** @param {string} action @param {object} more */
async function order(action, more = {}) {
  if (action !== "pause") await textIsReady();
  showStatus(await ask("plot", { action, ...source(), port: machine.value, ...more }));
}

/** @param {string} action */
async function begin(action) {
  // The command line resumes a plot by its config's file, so there must be one.
  if (doc.base === null && !isOfAnSvg()) await save();
  await order(action, pen.value ? { pen: pen.value } : {});
}

async function restart() {
  const go = "Start afresh";
  const warning = element(
    "p",
    {},
    "The unfinished sheet will be forgotten, and can then no longer be resumed.",
  );
  if ((await askPerson("Start a new sheet?", [warning], ["Cancel", go])) === go)
    await begin("restart");
}

function buttons() {
  const primary = { className: "primary", "data-id": "go" };
  const pause = button("Pause", () => order("pause"), { "data-id": "pause" });
  if (status.state === "waiting")
    return [
      button("The pen is fitted", () => order("confirm", { question: status.question }), primary),
      pause,
    ];
  if (status.state === "moving") return [button("Stop", () => order("pause"))];
  if (isBusy()) return [pause];
  const isPaused = status.state === "paused" && isOwn();
  if (!isUnfinished && !isPaused)
    return [button("Start plotting", () => begin("start"), { ...primary, disabled: !isPlottable })];
  return [
    button("Resume", () => order(isPaused ? "resume" : "finish"), primary),
    button("Start afresh", restart, { disabled: !isPlottable }),
  ];
}

/** @param {string} text */
const warningLine = (text) => element("p", { className: "soft" }, `Note: ${text}.`);

function headline() {
  const of = isOwn() ? "" : ` of ${status.name}`;
  if (status.state === "waiting")
    return [swatch(status.color ?? ""), `Fit the pen “${status.pen}”${of}.`];
  if (status.state === "drawing") return [`Drawing with “${status.pen ?? ""}”${of}.`];
  if (status.state === "planning") return ["Getting ready…"];
  if (status.state === "moving") return ["Moving…"];
  if (isOwn() && status.state === "paused") return ["Paused, with the pen up."];
  if (isUnfinished)
    return ["This sheet is unfinished. It resumes as it began, whatever you have changed since."];
  return isOwn() && status.state === "done" ? ["The plot is finished."] : [];
}

/** The sheet on the plotter covers the config's picture, which may have been edited since. */
async function showInk() {
  const isLive = isOwn() && ["waiting", "drawing", "paused"].includes(status.state);
  const isShown = isOpen() && (isLive || (isUnfinished && !isBusy()));
  coverPicture(isShown);
  if (!isShown) return void (ink.left = "");
  const sheet = isLive ? status.plot : doc.name;
  if (ink.sheet !== sheet) {
    ink = { sheet, picture: null, left: "", time: 0 };
    const own = ink;
    const wish = isLive ? { action: "ink" } : { action: "unfinished", ...source() };
    own.picture = await askPicture("plot", wish).catch(() => null); // the dry run shows the fault
  }
  const spans = (isLive ? status.left : ink.picture?.left) ?? [];
  const left = JSON.stringify(spans);
  const isDue = status.state !== "drawing" || Date.now() - ink.time > 1500;
  if (!ink.picture || left === ink.left || !isDue) return;
  Object.assign(ink, { left, time: Date.now() });
  showPicture(ink.picture, inkOutside(ink.picture.layers, spans));
}

/** @param {PlotStatus} now */
function showStatus(now) {
  status = now;
  const { secondsDone = 0, secondsLeft = 0 } = status;
  const hasProgress = status.state === "drawing" && secondsDone + secondsLeft > 0;
  fill(
    byId("plot-progress"),
    hasProgress &&
      element("progress", {
        value: secondsDone,
        max: secondsDone + secondsLeft,
        "aria-label": "Plot",
      }),
    hasProgress && `${durationText(secondsLeft)} left`,
  );
  byId("show-plot").textContent =
    status.state === "waiting"
      ? "Plot: fit a pen"
      : status.state === "drawing"
        ? "Plotting…"
        : "Plot";
  const state = JSON.stringify([
    status.state,
    status.message,
    status.question,
    status.pen,
    isUnfinished,
    isPlottable,
    doc.name,
  ]);
  if (state !== shownState) {
    shownState = state;
    fill(
      byId("plot-news"),
      ...headline(),
      status.message &&
        element("p", { className: status.hasFailed ? "fault" : "" }, shortened(status.message)),
      ...(status.state === "waiting" ? (status.warnings ?? []).map(warningLine) : []),
    );
    refill(byId("plot-buttons"), ...buttons());
    if (!isFreshSheet()) withdrawOffer();
    for (const move of byId("moves").querySelectorAll("button")) move.disabled = isBusy();
  }
  showInk();
}

/** @param {string} tag @param {(Node | string)[][]} cells */
const tableRow = (tag, cells) =>
  element("tr", {}, ...cells.map((cell) => element(/** @type {"td"} */ (tag), {}, ...cell)));

const isFreshSheet = () => !isUnfinished && !isBusy();

async function dryRun() {
  withdrawOffer();
  if (!isOpen() || !doc.name) return;
  try {
    /** @type {{runs: {pen: string, color: string, strokes: number, mm: number, seconds: number}[], size: Point, corner: string, isGrbl: boolean, warnings: string[], machines: string[]} | undefined} */
    const plan = await ask("plot", { action: "dry-run", resume: isUnfinished, ...source() });
    if (!plan) return;
    const rows = plan.runs.map((run) =>
      tableRow("td", [
        [swatch(run.color), run.pen],
        [String(run.strokes)],
        [metresText(run.mm)],
        [durationText(run.seconds)],
      ]),
    );
    const chosen = [pen.value, machine.value];
    const pens = [...new Set(plan.runs.map((run) => run.pen))];
    fill(
      pen,
      element("option", { value: "" }, "All pens"),
      ...pens.map((name) =>
        element("option", { value: name, selected: name === chosen[0] }, `Only ${name}`),
      ),
    );
    fill(
      machine,
      ...plan.machines.map((port) => element("option", { selected: port === chosen[1] }, port)),
    );
    fill(
      byId("machine"),
      plan.machines.length > 0
        ? machine
        : element(
            "p",
            { className: "soft" },
            plan.isGrbl
              ? "Start the studio with --machine and the plotter's serial port."
              : "No plotter was found. Check its USB cable.",
          ),
    );
    fill(
      byId("dry-run"),
      element("table", {}, tableRow("th", [["Pen"], ["Strokes"], ["Line"], ["Time"]]), ...rows),
      pens.length > 1 && pen,
      element(
        "p",
        { className: "soft" },
        `Lay the sheet, ${plan.size.map(Math.round).join(" by ")} mm, with its ${plan.corner} corner at the carriage's home.`,
      ),
      ...plan.warnings.map(warningLine),
    );
    isPlottable = plan.runs.length > 0;
    if (isPlottable && isFreshSheet()) offerQuickerPlot(isFreshSheet);
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error;
    fill(byId("dry-run"), element("p", { className: "fault" }, shortened(error.message)));
    isPlottable = false;
  }
  showStatus(status);
}

/** @param {boolean} opens */
function openPlotting(opens) {
  byId("plot").hidden = !opens;
  byId("studio").classList.toggle("plotting", opens);
  byId("show-plot").setAttribute("aria-pressed", String(opens));
  fill(byId("dry-run"), element("p", { className: "soft" }, "Working out the times…"));
  showStatus(status);
  dryRun();
}

const moves = {
  "Pen up": "up",
  "Pen down": "down",
  "Trace the frame": "frame",
  "Go home": "home",
  "Motors off": "off",
};
fill(
  byId("moves"),
  ...Object.entries(moves).map(([label, action]) => button(label, () => order(action))),
);
byId("show-plot").onclick = () => {
  showInkView();
  openPlotting(!isOpen());
};
phone.onchange = () => phone.matches && openPlotting(true);
on("open", () => {
  isPlottable = isUnfinished = false;
  openPlotting(phone.matches || (isBusy() && isOwn()));
});
on("exact", dryRun);
on("news", (/** @type {News} */ news) => {
  const was = [isUnfinished, status.state === "paused"].join();
  isUnfinished = news.isUnfinished ?? false;
  showStatus(news.plot);
  if (was === [isUnfinished, status.state === "paused"].join()) return;
  if (!isUnfinished) ink.sheet = 0;
  dryRun();
});
