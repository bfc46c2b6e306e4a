// Plotting. The plot is the server's, and this only shows it and passes on what the person says.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { askPerson, button, byId, element, fill, refill, swatch } from "./dom.js";
import { shortened, textIsReady } from "./editor.js";
import { durationText } from "./format.js";
import { inkOutside } from "./ink.js";
import { showPicture } from "./paper.js";
import { offerPens, penChoice, portChoice, showPlan, warningLine } from "./plot_plan.js";
import { offerQuickerPlot, withdrawOffer } from "./quicker.js";
import { coverPicture, showInkView } from "./rendering.js";
import { save } from "./saving.js";
import { ServerFault, ask, askPicture } from "./server.js";

/** @type {PlotStatus} */
let status = { state: "idle", name: "", lift: "unseen", message: "", plot: 0, question: 0 };
/** The server was lost while it drew, and the next one knows nothing of that. */
let wasCutOff = false;
let isUnfinished = false;
let isPlottable = false;
/**
 * The sheet is known by its plot's number, or by its config's name if it is from a journal.
 * @type {{sheet: number | string, picture: (Picture & {left?: Point[]}) | null, left: string, time: number}}
 */
let ink = { sheet: 0, picture: null, left: "", time: 0 };
/** What the news and the buttons were last built from. */
let shownState = "";
const phone = matchMedia("(max-width: 760px)");

const isOpen = () => !byId("plot").hidden;
const isBusy = () => ["planning", "moving", "waiting", "drawing"].includes(status.state);
const isOwn = () => status.name === doc.name;

const chosenPen = () => (penChoice.value ? { pen: penChoice.value } : {});
const mayBeOnPaper = () =>
  status.lift === "unsure" || (status.lift === "unseen" && (wasCutOff || isUnfinished));

/** @param {string} action @param {object} more */
async function order(action, more = {}) {
  await textIsReady();
  showStatus(await ask("plot", { action, ...source(), port: portChoice.value, ...more }));
}

const pause = async () => showStatus(await ask("plot", { action: "pause" }));

/** @param {number} answer */
const answerWith = async (answer) =>
  showStatus(await ask("plot", { action: "confirm", question: status.question, answer }));

/** @param {string} action */
async function begin(action) {
  // The command line resumes a plot by its config's file, so there must be one.
  if (doc.base === null && !isOfAnSvg()) await save();
  await order(action, chosenPen());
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

const primary = { className: "primary", "data-id": "go" };

function answerControls() {
  const { choices = [], usualMm = 0 } = status.asked ?? {};
  if (choices.length > 0)
    return choices.map((label, i) =>
      button(label, () => answerWith(i), choices.length === 1 ? primary : {}),
    );
  const field = element("input", {
    type: "number",
    step: "any",
    value: usualMm,
    "aria-label": "Length in mm",
  });
  const send = () => answerWith(field.valueAsNumber || 0);
  field.onkeydown = (event) => event.key === "Enter" && void send();
  return [field, button("Go on", send, primary)];
}

function buttons() {
  const stop = button(status.hasInk && status.state !== "moving" ? "Pause" : "Stop", pause, {
    "data-id": "pause",
  });
  if (status.state === "waiting") return [...answerControls(), stop];
  if (isBusy()) return [stop];
  const lift = mayBeOnPaper() && button("Lift the pen", () => order("up"));
  if (!isUnfinished && !(isOwn() && status.state === "paused"))
    return [
      lift,
      button("Start plotting", () => begin("start"), { ...primary, disabled: !isPlottable }),
    ];
  return [lift, button("Resume", () => begin("resume"), primary), button("Start afresh", restart)];
}

function headline() {
  const of = isOwn() ? "" : ` This is for ${status.name}.`;
  if (status.state === "waiting")
    return [status.pen && swatch(status.color ?? ""), `${status.asked?.text}${of}`];
  if (status.state === "drawing") return [`Drawing with “${status.pen ?? ""}”.${of}`];
  if (status.state === "planning") return ["Getting ready…"];
  if (status.state === "moving") return ["Moving…"];
  if (isOwn() && status.isPenDone) return ["That pen is done, and the sheet has others left."];
  if (isOwn() && status.state === "paused")
    return [status.lift === "up" ? "Paused, with the pen up." : "Stopped."];
  if (isUnfinished)
    return [
      "This sheet is unfinished. Its lines resume as it began, with the heights and speeds that are set now.",
    ];
  if (status.state === "paused")
    return [`The plot of ${status.name} is paused. Open that to resume it.`];
  return isOwn() && status.state === "done" ? ["The plot is finished."] : [];
}

/** The sheet on the plotter covers the config's picture, which may have been edited since. */
async function showInk() {
  const isLive =
    isOwn() && status.hasInk && ["waiting", "drawing", "paused"].includes(status.state);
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
      ? "Plot: waiting"
      : status.state === "drawing"
        ? "Plotting…"
        : "Plot";
  const state = JSON.stringify([
    status.state,
    status.message,
    status.question,
    status.pen,
    status.name,
    status.hasInk,
    mayBeOnPaper(),
    status.lift,
    isUnfinished,
    isPlottable,
    doc.name,
  ]);
  if (state !== shownState) {
    shownState = state;
    fill(
      byId("plot-news"),
      ...headline(),
      !isBusy() &&
        mayBeOnPaper() &&
        element(
          "p",
          { className: "fault" },
          status.lift === "unseen" && !wasCutOff
            ? "If this plot was cut off, the pen may be on the paper."
            : "The pen may be on the paper.",
        ),
      status.message &&
        (isOwn() || isBusy()) &&
        element("p", { className: status.hasFailed ? "fault" : "" }, shortened(status.message)),
      ...(status.state === "waiting" ? (status.warnings ?? []).map(warningLine) : []),
    );
    refill(byId("plot-buttons"), ...buttons());
    byId("plot-buttons").querySelector("input")?.select();
    if (!isFreshSheet()) withdrawOffer();
    for (const move of byId("plot").querySelectorAll(":is(#moves, #first-steps) button"))
      move.toggleAttribute("disabled", isBusy());
    penChoice.disabled = portChoice.disabled = isBusy();
  }
  showInk();
}

const isFreshSheet = () => !isUnfinished && !isBusy();

/** The steps are shown or folded once, and are then the person's to fold. */
let hasChosenSteps = false;

async function dryRun() {
  withdrawOffer();
  if (!isOpen() || !doc.name) return;
  const { name } = doc;
  try {
    /** @type {PlotPlan | undefined} */
    const plan = await ask("plot", {
      action: "dry-run",
      resume: isUnfinished,
      ...source(),
      ...chosenPen(),
    });
    if (!plan || name !== doc.name) return;
    showPlan(plan);
    if (!hasChosenSteps) byId("first-steps").toggleAttribute("open", !plan.isOwnMachine);
    hasChosenSteps = true;
    isPlottable = plan.runs.length > 0;
    if (isPlottable && isFreshSheet()) offerQuickerPlot(isFreshSheet);
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error;
    if (name !== doc.name) return;
    // An edit may have removed the pen that was chosen.
    if (penChoice.value) {
      offerPens([]);
      return dryRun();
    }
    if (!hasChosenSteps) byId("first-steps").toggleAttribute("open", true);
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
  "Go round the canvas": "frame",
  "Go home": "home",
  "Motors off": "off",
};
fill(
  byId("moves"),
  ...Object.entries(moves).map(([label, action]) => button(label, () => order(action))),
);

/** @param {string} text @param {HTMLElement[]} controls */
const step = (text, ...controls) =>
  element("li", {}, text, element("div", { className: "buttons" }, ...controls));
const trial = () => order("trial", chosenPen());
fill(
  /** @type {Element} */ (byId("first-steps").querySelector("ol")),
  step(
    "Answer a few questions with the pen out. They are saved for all your plots.",
    button("Set up the machine", () => order("setup")),
  ),
  step(
    "With the pen still out, see that the carriage stays on the sheet. Keep within reach of the power plug.",
    button("Go round the canvas", () => order("frame")),
  ),
  step(
    "Draw half a metre, first with no pen and then on scrap paper. An unfinished sheet keeps its place.",
    button("Draw a trial", trial),
  ),
);
offerPens([]);
penChoice.onchange = dryRun;
byId("show-plot").onclick = () => {
  showInkView();
  openPlotting(!isOpen());
};
phone.onchange = () => phone.matches && openPlotting(true);
on("open", () => {
  isPlottable = isUnfinished = false;
  offerPens([]);
  openPlotting(phone.matches || (isBusy() && isOwn()));
});
on("exact", dryRun);
on("lost", () => {
  if (!isBusy()) return;
  wasCutOff = true;
  showStatus({ state: "idle", name: "", lift: "unseen", message: "", plot: 0, question: 0 });
});
on("news", (/** @type {News & {asked: {name: string}}} */ news) => {
  if (news.asked.name !== doc.name) return;
  const was = [isUnfinished, isBusy()].join();
  isUnfinished = news.isUnfinished ?? false;
  if (isBusy() && news.plot.isPenDone) penChoice.value = "";
  showStatus(news.plot);
  if (was === [isUnfinished, isBusy()].join() || (isBusy() && isUnfinished)) return;
  if (!isBusy()) ink.sheet = 0;
  dryRun();
});
