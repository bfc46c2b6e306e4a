// The rules by which families attract each other, as a grid of their curves.

import { announce, on } from "./doc.js";
import { element, svgElement } from "./dom.js";
import { toToml } from "./format.js";
import { idOf, namesFor, valueIn } from "./parts.js";

/** The pair whose rule is open, by the list's id. @type {Map<string, string[]>} */
const opened = new Map();

/** @param {Point[]} curve */
const sketchOf = (curve) =>
  svgElement(
    "svg",
    { viewBox: "-0.04 -1.15 1.08 2.3", preserveAspectRatio: "none" },
    svgElement("path", { class: "zero", d: "M0 0H1" }),
    svgElement("path", { d: `M${curve.map(([at, pull]) => [at, -pull]).join("L")}` }),
  );

/**
 * A row for each family that is moved, and a column for each that moves it. Under the grid is the
 * rule that was last clicked.
 * @param {FormKey} list @param {Place} place @param {(changes: Change[]) => unknown} edit @param {(index: number) => Node} editorOf
 */
export function ruleGrid(list, place, edit, editorOf) {
  const path = [...place.path, list.name];
  const among = valueIn(place.keys, "families");
  const families = namesFor(place.scene).family.filter(([name]) => !among || among.includes(name));
  /** @param {string[]} pair */
  const indexOf = ([moved, from]) =>
    list.entries.findIndex(
      (keys) => valueIn(keys, "on") === moved && valueIn(keys, "from") === from,
    );
  const open = opened.get(idOf(path)) ?? [];
  /** @param {[string, string]} moved @param {[string, string]} from */
  function cellOf([on, onLabel], [from, fromLabel]) {
    const rule = list.chosen?.find((own) => own.on === on && own.from === from);
    const choose = () => {
      opened.set(idOf(path), [on, from]);
      const index = indexOf([on, from]);
      if (index >= 0 && valueIn(list.entries[index], "curve")) return announce("form");
      const curve = [
        [0, -1],
        [0.3, 0.6],
        [1, 0],
      ];
      edit([
        rule
          ? { path, pin: true }
          : { path: [...path, list.count], toml: toToml({ on, from, curve }) },
      ]);
    };
    const label = `How ${fromLabel} moves ${onLabel}`;
    const isOpen = open[0] === on && open[1] === from;
    const properties = {
      onclick: choose,
      title: label,
      "aria-label": label,
      "aria-pressed": String(isOpen),
      "data-id": `${idOf(path)} ${on} ${from}`,
    };
    return element("td", {}, element("button", properties, rule ? sketchOf(rule.curve) : "Add"));
  }
  const grid = element(
    "table",
    { className: "rules" },
    element(
      "tr",
      {},
      element("td"),
      ...families.map(([, label]) => element("th", { title: label }, label)),
    ),
    ...families.map((moved) =>
      element(
        "tr",
        {},
        element("th", { title: moved[1] }, moved[1]),
        ...families.map((from) => cellOf(moved, from)),
      ),
    ),
  );
  const legend =
    "Each curve is how a column pulls a row, from near to far. Click one to change it.";
  return [
    element("p", { className: "soft" }, legend),
    grid,
    indexOf(open) >= 0 && editorOf(indexOf(open)),
  ];
}

on("open", () => opened.clear());
