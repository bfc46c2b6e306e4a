// What a plot would draw, and the choices of its pens and its port.

import { byId, element, fill, swatch } from "./dom.js";
import { shortened } from "./editor.js";
import { durationText, metresText } from "./format.js";

export const penChoice = element("select", { "aria-label": "Pens to plot" });
export const portChoice = element("select", { "aria-label": "Plotter" });
byId("plot-pens").append(penChoice);

/** @param {string} text */
export const warningLine = (text) =>
  element("p", { className: "soft" }, `Note: ${shortened(text)}.`);

/** @param {string[]} pens  a choice that is not among them is dropped */
export function offerPens(pens) {
  const chosen = pens.length > 1 ? penChoice.value : "";
  fill(
    penChoice,
    element("option", { value: "" }, "All pens"),
    ...pens.map((name) =>
      element("option", { value: name, selected: name === chosen }, `Only ${name}`),
    ),
  );
  penChoice.hidden = pens.length < 2;
}

/** No port is chosen for the person, unless it is known to be a plotter's. @param {PlotPlan} plan */
function offerPorts({ ports, namedPort, savedPort, isGrbl, model, isOwnMachine }) {
  const chosen = portChoice.value;
  const usual = namedPort || savedPort || (isGrbl || ports.length > 1 ? "Choose its port" : "");
  const others = ports.filter((port) => port !== usual);
  fill(
    portChoice,
    usual && element("option", { value: "" }, usual),
    ...others.map((port) => element("option", { selected: port === chosen }, port)),
  );
  fill(
    byId("machine"),
    element("p", {}, isOwnMachine ? `Your machine: ${model}` : model),
    ports.length > 0 || savedPort
      ? portChoice
      : element("p", { className: "soft" }, "No plotter was found. Check its USB cable."),
  );
}

/** @param {"td" | "th"} tag @param {(Node | string)[][]} cells */
const tableRow = (tag, cells) =>
  element("tr", {}, ...cells.map((cell) => element(tag, {}, ...cell)));

/** @param {PlotPlan} plan */
export function showPlan(plan) {
  const rows = plan.runs.map((run) =>
    tableRow("td", [
      [
        swatch(run.color),
        run.pen,
        run.refills ? `, ${run.refills} refill${run.refills > 1 ? "s" : ""}` : "",
      ],
      [String(run.strokes)],
      [metresText(run.mm)],
      [durationText(run.seconds)],
    ]),
  );
  offerPens(plan.pens);
  offerPorts(plan);
  fill(
    byId("dry-run"),
    rows.length > 0
      ? element("table", {}, tableRow("th", [["Pen"], ["Strokes"], ["Line"], ["Time"]]), ...rows)
      : element("p", {}, "There is nothing left to draw."),
    element(
      "p",
      { className: "soft" },
      `Lay the sheet, ${plan.size.map(Math.round).join(" by ")} mm, with its ${plan.corner} corner at home, the machine's ${plan.home} corner.`,
    ),
    ...plan.warnings.map(warningLine),
  );
}
