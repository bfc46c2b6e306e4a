// The pens, the figures and the warnings, beside the paper.

import { on } from "./doc.js";
import { byId, element, fill, refill, swatch } from "./dom.js";
import { shortened } from "./editor.js";
import { durationText, metresText } from "./format.js";
import { hiddenPens, repaint } from "./paper.js";

/** @param {string} name @param {string} value */
const row = (name, value) =>
  element("div", { className: "row" }, element("span", {}, name), element("span", {}, value));

/** @param {Figures} pen */
function penRow({ name, color, plot_seconds }) {
  const box = element("input", {
    type: "checkbox",
    checked: !hiddenPens.has(name),
    "aria-label": `Show ${name}`,
    "data-id": name,
  });
  box.onchange = () => {
    if (box.checked) hiddenPens.delete(name);
    else hiddenPens.add(name);
    repaint();
  };
  return element(
    "label",
    {},
    box,
    swatch(color),
    name,
    element("span", {}, durationText(plot_seconds)),
  );
}

on("exact", (/** @type {Picture} */ { report, warnings = [] }) => {
  if (!report) return;
  byId("figures").classList.remove("stale");
  refill(
    byId("figures"),
    element("h2", {}, "Pens"),
    ...report.pens.map(penRow),
    element("h2", {}, "The sheet"),
    row("Plot time", durationText(report.plot_seconds)),
    row("Line", metresText(report.pen_down_mm)),
    row("Paper inked", `${Math.round(100 * report.coverage)}%`),
    row("Most coats", String(report.peak_coats)),
    warnings.length > 0 && element("h2", {}, "Warnings"),
    ...warnings.map((text) => element("p", { className: "warning" }, shortened(text))),
  );
});
on("open", () => fill(byId("figures")));
