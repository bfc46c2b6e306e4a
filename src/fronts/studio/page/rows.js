// Controls with a row for each of several values.

import { button, element } from "./dom.js";
import {
  choiceInput,
  formulaField,
  named,
  numberInput,
  panelOf,
  partNaming,
  subField,
} from "./inputs.js";

/**
 * @template T
 * @param {T[]} values @param {Naming} naming @param {number} least  how many must stay
 * @param {(value: T, naming: Naming, set: Setter) => Element[]} controlsOf
 * @param {() => T} fresh @param {Setter} set
 */
export function rowsOf(values, naming, least, controlsOf, fresh, set) {
  const rows = values.map((value, index) => {
    const own = { id: `${naming.id}[${index}]`, label: `${naming.label} ${index + 1}` };
    /** @type {Setter} */
    const setOne = (changed, isLive) => set(values.with(index, changed ?? value), isLive);
    const remove = button("Remove", () => set(values.toSpliced(index, 1)), {
      className: "quiet",
      disabled: values.length <= least,
      ...named(own, "remove"),
    });
    return element("div", { className: "row" }, ...controlsOf(value, own, setOne), remove);
  });
  return [...rows, button("Add one", () => set([...values, fresh()]), named(naming, "add"))];
}

/**
 * Each of a choice's values, with a slider for how often it comes up.
 * @param {{values: any[], weights?: number[]}} choice @param {Naming} naming
 * @param {(value: any, naming: Naming, set: Setter) => Element} controlOf @param {Setter} set
 */
export function weightedRows(choice, naming, controlOf, set) {
  const pairs = choice.values.map((value, i) => ({ value, weight: choice.weights?.[i] ?? 1 }));
  /** @type {Point} */
  const slider = [0, Math.max(10, ...pairs.map(({ weight }) => weight))];
  const rows = rowsOf(
    pairs,
    partNaming(naming, "values"),
    1,
    (pair, own, setPair) => [
      controlOf(pair.value, own, (value) => setPair(value === null ? null : { ...pair, value })),
      numberInput(
        { id: `${own.id} weight`, label: `${own.label} weight` },
        { value: pair.weight, slider },
        (weight, isLive) => setPair({ ...pair, weight: weight ?? 1 }, isLive),
      ),
    ],
    () => pairs[pairs.length - 1],
    (/** @type {typeof pairs} */ changed, isLive) =>
      set(
        {
          ...choice,
          values: changed.map(({ value }) => value),
          weights: changed.map(({ weight }) => weight),
        },
        isLive,
      ),
  );
  return [element("p", { className: "soft" }, "Each one, and how often it comes up"), ...rows];
}

/** @type {[string, string][]} */
const penWays = [
  ["values", "Mixed by chance"],
  ["age", "By age"],
  ["x", "From left to right"],
  ["y", "From top to bottom"],
  ["radius", "From the centre out"],
  ["index", "In turn"],
  ["noise", "In patches"],
  ["image", "By the photo"],
  ["formula", "By a formula"],
];

/** One pen, or a choice among several. @param {any} value @param {Naming} naming @param {[string, string][]} pens @param {Setter} set @returns {Element[]} */
export function pensControl(value, naming, pens, set) {
  const isOne = typeof value === "string";
  const names = pens.map(([name]) => name);
  const used = isOne
    ? [value, ...names.filter((name) => name !== value).slice(0, 1)]
    : (value.values ?? value.curve.map((/** @type {any[]} */ key) => key[1]));
  const curve = used.map((/** @type {string} */ pen, /** @type {number} */ i) => [
    Number((i / used.length).toFixed(2)),
    pen,
  ]);
  /** @param {string} way */
  const starterOf = (way) =>
    way === "values"
      ? { values: used }
      : way === "formula"
        ? { formula: "0.5 + x / 200", curve }
        : { by: way, curve };
  /** @type {[string, string][]} */
  const options = [
    ...pens,
    ...penWays.map(([way, label]) => /** @type {[string, string]} */ ([`\t${way}`, label])),
  ];
  const way = isOne ? "" : (value.by ?? ("formula" in value ? "formula" : "values"));
  const choice = choiceInput(naming, isOne ? value : `\t${way}`, options, (word) =>
    set(word.startsWith("\t") ? starterOf(word.slice(1)) : word),
  );
  /** @param {string} pen @param {Naming} own @param {Setter} setOne */
  const penInput = (pen, own, setOne) => choiceInput(own, pen, pens, setOne);
  /** @param {string} name @returns {Setter} */
  const setterOf = (name) => (part, isLive) =>
    set({ ...value, [name]: part ?? value[name] }, isLive);
  /** @param {string} name @param {string} label @param {Point} slider */
  const sliderOf = (name, label, slider) =>
    subField(label, [
      numberInput(
        partNaming(naming, name),
        { value: value[name] ?? slider[0], slider },
        setterOf(name),
      ),
    ]);
  if (isOne) return [choice];
  if (way === "values")
    return [
      choice,
      panelOf(
        ...weightedRows(value, naming, penInput, set),
        sliderOf("hold", "One pen for all", [0, 1]),
      ),
    ];
  const steps = rowsOf(
    value.curve,
    partNaming(naming, "curve"),
    1,
    (/** @type {[number, string]} */ [from, pen], own, setStep) => [
      penInput(pen, own, (other) => setStep([from, other])),
      numberInput(
        { id: `${own.id} from`, label: `${own.label} from` },
        { value: from, slider: [0, 1] },
        (at, isLive) => setStep([at ?? from, pen], isLive),
      ),
    ],
    () =>
      /** @type {[number, string]} */ ([
        Number(((value.curve.at(-1)[0] + 1) / 2 + 0.001).toFixed(3)),
        used[0],
      ]),
    (/** @type {[number, string][]} */ changed, isLive) =>
      setterOf("curve")(
        changed
          .filter(([at], i) => changed.findIndex(([other]) => other === at) === i)
          .sort((a, b) => a[0] - b[0]),
        isLive,
      ),
  );
  return [
    choice,
    panelOf(
      way === "formula" &&
        formulaField(partNaming(naming, "formula"), value.formula, setterOf("formula")),
      element("p", { className: "soft" }, "Each pen, and where it starts"),
      ...steps,
      way === "noise" && sliderOf("wavelength", "Size of patches", [5, 200]),
    ),
  ];
}
