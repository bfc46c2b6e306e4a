// The pens, the figures and the warnings, beside the paper.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { byId, element, fill, refill, swatch } from "./dom.js";
import { shortened } from "./editor.js";
import { durationText, metresText } from "./format.js";
import { hiddenPens, repaint, showRemoved } from "./paper.js";
import { allParts } from "./parts.js";
import { askPicture } from "./server.js";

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

const showsRemoved = element("input", { type: "checkbox", "data-id": "removed" });
showsRemoved.onchange = async () => {
  const asked = source();
  const picture =
    showsRemoved.checked && (await askPicture("picture", { ...asked, isOverLimit: true }));
  if (asked.text === doc.text) showRemoved(picture && showsRemoved.checked ? picture.layers : []);
};

/** @param {number} mm */
const removalNote = (mm) =>
  element(
    "div",
    { className: "warning" },
    `The ink limit took away ${mm < 1000 ? `${Math.ceil(mm)} mm` : metresText(mm)} of line, so that the paper does not tear.`,
    element("label", {}, showsRemoved, "Show where"),
  );

on("exact", (/** @type {Picture} */ { report, warnings: all = [] }) => {
  if (!report) return;
  // A blank sheet needs no warning that it is. A key that no longer applies has no control, and keeps its value for when it does again.
  const warnings = all.filter(
    (text) => !text.includes("applies only") && (isOfAnSvg() || allParts().length > 0),
  );
  const removedMm = report.max_coats_removed_mm;
  if (removedMm > 0 && showsRemoved.checked) showsRemoved.dispatchEvent(new Event("change"));
  byId("figures").classList.remove("stale");
  refill(
    byId("figures"),
    element("h2", {}, "Pens"),
    ...report.pens.map(penRow),
    element("h2", {}, "The sheet"),
    row("Plot time", durationText(report.plot_seconds)),
    row("Line", metresText(report.pen_down_mm)),
    row("Paper inked", `${Math.round(100 * report.coverage)}%`),
    row("Most coats", String(Math.round(report.peak_coats))),
    removedMm > 0 && removalNote(removedMm),
    warnings.length > 0 && element("h2", {}, "Warnings"),
    ...warnings.map((text) => element("p", { className: "warning" }, shortened(text))),
  );
});
on("open", () => {
  showsRemoved.checked = false;
  fill(byId("figures"));
});
