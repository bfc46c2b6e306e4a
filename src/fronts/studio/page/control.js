// The control for one key, chosen by its declared type.

import { curveEditor, histogram } from "./charts.js";
import { button, element } from "./dom.js";
import { titleOf, toToml } from "./format.js";
import {
  choiceInput,
  colorInput,
  flagInput,
  inRow,
  named,
  namesInput,
  numberInput,
  textField,
  tomlField,
} from "./inputs.js";
import { catalogue } from "./server.js";

/** @typedef {import("./inputs.js").Naming} Naming */
/** @typedef {Record<string, string[]>} Names  of the pens, the families and the shapes */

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
function typicalOf(value, range) {
  if (typeof value === "number") return value;
  /** @type {number[]} */
  const numbers =
    value?.values ??
    value?.density?.map((/** @type {Point} */ p) => p[0]) ??
    value?.curve?.map((/** @type {Point} */ p) => p[1]) ??
    (value?.min === undefined ? range : [value.min, value.max]);
  return value?.mean ?? Number((numbers.reduce((a, b) => a + b) / numbers.length).toPrecision(4));
}

/** @param {FormKey} key @param {Naming} naming @param {Setter} set @returns {Element[]} */
function distributionControl(key, naming, set) {
  const { value } = key;
  const range = key.slider ?? [0, 1];
  /** @param {string} form */
  const become = (form) => set(starterOf(form, typicalOf(value, range), range));
  if (value === null || typeof value !== "object") {
    const vary = button("~", () => become("min"), {
      className: "quiet",
      title: "Let it vary at random",
      ...named(naming, "vary"),
    });
    return [inRow(numberInput(naming, value, key.slider, false, set), vary)];
  }
  const form = forms.find(([own]) => own in value)?.[0] ?? "min";
  // What is drawn only once has no particle whose place it could go by.
  const offered = forms.filter(([own]) => own !== "by" || key.drawn > 0);
  const odds = histogram();
  if (form !== "formula") odds.show(value);
  const rows = catalogue.distributions[form].map((part) => {
    const own = { id: `${naming.id}.${part.name}`, label: `${naming.label} ${part.name}` };
    /** @type {Setter} */
    const setPart = (partValue, isLive) => {
      const changed = { ...value, [part.name]: partValue };
      if (partValue === null) delete changed[part.name];
      if (form !== "formula") odds.show(changed);
      set(changed, isLive);
    };
    const now = value[part.name] ?? part.value;
    if (part.type === "curve") {
      const isDensity = part.name === "density";
      const unit = /** @type {Point} */ ([0, 1]);
      return curveEditor(
        now,
        { ...own, xs: isDensity ? range : unit, ys: isDensity ? unit : range },
        setPart,
      );
    }
    const filled = {
      ...part,
      value: part.type === "formula" ? String(now) : now,
      toml: toToml(now),
      slider: part.slider ?? key.slider,
      isRequired: true,
    };
    return element(
      "div",
      { className: "field", title: part.help },
      element("span", {}, titleOf(part.name)),
      ...controlFor(filled, own, {}, setPart),
    );
  });
  return [
    choiceInput({ ...naming, id: `${naming.id} vary` }, form, offered, (chosen) =>
      become(chosen ?? ""),
    ),
    element("div", { className: "wide" }, form !== "formula" && odds.chart, ...rows),
  ];
}

/** @param {FormKey} key @param {Naming} naming @param {Setter} set @returns {Element[]} */
function tupleControl(key, naming, set) {
  const parts = (key.parts ?? "").slice(1, -1).split(", ");
  /** @type {any[]} */
  const values = key.value ?? parts.map(() => null);
  const blank = key.slider && key.slider[0] > 0 ? key.slider[1] / 4 : 0;
  /** @param {number} index @returns {Setter} */
  const setterOf = (index) => (value, isLive) =>
    set(
      value === null ? null : values.map((own, i) => (i === index ? value : (own ?? blank))),
      isLive,
    );
  const rows = parts.map((part, i) => {
    const own = { id: `${naming.id}[${i}]`, label: `${naming.label} ${part}` };
    const partKey = { ...key, type: key.part ?? "number", parts: undefined, value: values[i] };
    return element(
      "div",
      { className: "field" },
      element("span", {}, part),
      ...controlFor(partKey, own, {}, setterOf(i)),
    );
  });
  return [element("span"), element("div", { className: "wide" }, ...rows)];
}

/** A plain number has a slider too. @param {FormKey} key @param {Naming} naming @param {Setter} set */
function formulaControl({ value, slider }, naming, set) {
  const field = textField(
    naming,
    String(value ?? ""),
    (typed) => set(typed !== null && isFinite(Number(typed)) ? Number(typed) : typed),
    typeof value === "string",
  );
  if (field instanceof HTMLTextAreaElement) {
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      field.dispatchEvent(new Event("change"));
    };
    return [element("span"), element("div", { className: "wide formula" }, field)];
  }
  if (typeof value !== "number" || !slider) return [field];
  const row = numberInput(naming, value, slider, false, set);
  row.lastElementChild?.replaceWith(field);
  return [row];
}

/** @param {FormKey} key @param {Naming} naming @param {string[]} names @param {Setter} set */
function wordControl(key, naming, names, set) {
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, key.refers ? name : name.replaceAll("_", " ")]);
  if (key.value === null || (key.refers && !key.isRequired)) options.unshift(["", "—"]);
  const isPaper = key.parts !== undefined;
  if (isPaper) options.push(["…", "other…"]);
  return choiceInput(naming, key.value ?? "", options, (word) =>
    set(word === "…" ? [200, 200] : word),
  );
}

/**
 * The first element stands beside the key's name, and any second one under it.
 * @param {FormKey} key @param {Naming} naming @param {Names} names @param {Setter} set @returns {Element[]}
 */
export function controlFor(key, naming, names, set) {
  const { type, value } = key;
  const isPlain = value === null || typeof value !== "object";
  if (type === "distribution") return distributionControl(key, naming, set);
  if (type === "tuple" || (key.parts && !isPlain)) return tupleControl(key, naming, set);
  if (type === "names" && key.refers)
    return [namesInput(naming, value ?? [], names[key.refers], set)];
  if (type === "curve" && Array.isArray(value)) {
    return [
      element("span"),
      element(
        "div",
        { className: "wide" },
        curveEditor(value, { ...naming, xs: [0, 1], ys: key.slider ?? [0, 1] }, set),
      ),
    ];
  }
  if (type === "curve" && value === null)
    return [
      button(
        "Draw a curve",
        () =>
          set([
            [0, 1],
            [0.5, 0.5],
            [1, 0],
          ]),
        named(naming),
      ),
    ];
  if (type === "formula") return formulaControl(key, naming, set);
  if (!isPlain) return [tomlField(naming, key.toml, set)];
  if (type === "number" || type === "integer")
    return [numberInput(naming, value, key.slider, type === "integer", set)];
  if (type === "flag") return [flagInput(naming, value, set)];
  if (type === "color") return [colorInput(naming, value, set)];
  if (type === "choice") return [wordControl(key, naming, key.choices, set)];
  if (type === "text" && key.refers) return [wordControl(key, naming, names[key.refers], set)];
  if (type === "text") return [textField(naming, value ?? "", set, key.isMultiline)];
  return [tomlField(naming, key.toml, set)];
}
