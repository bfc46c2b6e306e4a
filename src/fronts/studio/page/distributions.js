// The control for a number that may vary at random.

import { curveEditor, histogram } from "./charts.js";
import { button } from "./dom.js";
import { choiceInput, inRow, named, numberInput, panelOf, partNaming, subField } from "./inputs.js";
import { weightedRows } from "./rows.js";
import { catalogue } from "./server.js";
import { inWords, labelOf } from "./words.js";

/** Each form of distribution goes by the key that only it has. @type {[string, string][]} */
const forms = [
  ["", "One value"],
  ["min", "Any in a range"],
  ["mean", "Round a middle"],
  ["values", "One of a few"],
  ["density", "Drawn odds"],
  ["by", "By place or age"],
  ["formula", "A formula"],
];

/** A distribution of this form, about a typical value. @param {string} form @param {number} middle @param {Point} range */
function starterOf(form, middle, [least, most]) {
  const reach = Math.abs(middle) / 2 || (most - least) / 8;
  const [low, high] = [
    Math.max(middle - reach, Math.min(least, middle)),
    Math.min(middle + reach, Math.max(most, middle)),
  ].map((n) => Number(n.toPrecision(3)));
  const center = Number(((low + high) / 2).toPrecision(4));
  /** @type {Record<string, any>} */
  const starters = {
    "": middle,
    min: { min: low, max: high },
    mean: {
      mean: center,
      deviation: Number(((high - low) / 4).toPrecision(2)),
      clamp: [low, high],
    },
    values: { values: [low, high] },
    formula: { formula: String(middle) },
    density: {
      density: [
        [low, 0.2],
        [center, 1],
        [high, 0.2],
      ],
    },
    by: {
      by: "x",
      curve: [
        [0, low],
        [1, high],
      ],
    },
  };
  return starters[form];
}

/** @param {any} value @param {Point} range @returns {number} */
export function typicalOf(value, range) {
  if (typeof value === "number") return value;
  if (value === "inf") return range[1];
  /** @type {number[]} */
  const numbers =
    value?.values ??
    value?.density?.map((/** @type {Point} */ p) => p[0]) ??
    value?.curve?.map((/** @type {Point} */ p) => p[1]) ??
    (value?.min === undefined ? range : [value.min, value.max]);
  return value?.mean ?? Number((numbers.reduce((a, b) => a + b) / numbers.length).toPrecision(4));
}

/** One end of a range takes the other along, and never passes it. @param {Record<string, any>} value @param {string} name */
function inOrder(value, name) {
  if (!(value.min > value.max)) return value;
  return name === "min" ? { ...value, max: value.min } : { ...value, min: value.max };
}

/** @param {FormKey} key @param {Naming} naming @param {Setter} set @param {PartControl} controlOf @returns {Element[]} */
export function distributionControl(key, naming, set, controlOf) {
  const { value } = key;
  const range = key.slider ?? [0, 1];
  /** @param {string} form */
  const become = (form) => set(starterOf(form, typicalOf(value, range), range));
  if (value === null || typeof value !== "object") {
    const vary = button("Vary", () => become("min"), {
      className: "quiet",
      title: "Let it vary at random",
      ...named(naming, "vary"),
    });
    return [inRow(vary, numberInput(naming, key, set))];
  }
  const form = forms.find(([own]) => own in value)?.[0] ?? "min";
  // What is drawn only once has no particle whose place it could go by.
  const offered = forms.filter(([own]) => own !== "by" || key.drawn > 0);
  const odds = histogram();
  /** @param {Record<string, any>} changed @param {boolean} [isLive] */
  const setAll = (changed, isLive) => {
    const kept = Object.fromEntries(Object.entries(changed).filter(([, part]) => part !== null));
    if (form !== "formula") odds.show(kept);
    set(kept, isLive);
  };
  if (form !== "formula") odds.show(value);
  /** @type {(part: FormKey) => Element | Element[]} */
  const rowsFor = (part) => {
    const own = partNaming(naming, part.name);
    /** @type {Setter} */
    const setPart = (partValue, isLive) =>
      setAll(inOrder({ ...value, [part.name]: partValue }, part.name), isLive);
    const now = value[part.name] ?? part.value;
    if (
      part.name === "weights" ||
      (part.name === "hold" && key.drawn === 0) ||
      (part.name === "wavelength" && value.by !== "noise")
    )
      return [];
    if (part.name === "values")
      return weightedRows(
        value,
        naming,
        (each, rowNaming, setOne) =>
          numberInput(rowNaming, { ...key, value: each, slider: null }, setOne),
        setAll,
      );
    if (part.name === "density")
      return curveEditor(now, { ...own, xs: key.legal, ys: [0, Infinity] }, setPart);
    if (part.type === "curve")
      return curveEditor(now, { ...own, xs: [0, 1], ys: key.legal }, setPart);
    const filled = {
      ...part,
      value: part.type === "formula" ? String(now) : now,
      slider: part.slider ?? key.slider,
      isLength: key.isLength,
      isRequired: true,
    };
    return subField(labelOf(part.name), controlOf(filled, own, setPart), inWords(part.help));
  };
  const rows = catalogue.distributions[form].flatMap(rowsFor);
  return [
    choiceInput({ ...naming, id: `${naming.id} vary` }, form, offered, (chosen) =>
      become(chosen ?? ""),
    ),
    panelOf(form !== "formula" && odds.chart, ...rows),
  ];
}
