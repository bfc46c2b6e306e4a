// The control for one key, chosen by its declared type.

import { curveEditor } from "./charts.js";
import { distributionControl, typicalOf } from "./distributions.js";
import { doc } from "./doc.js";
import { button, byId, element } from "./dom.js";
import { fileKinds, pickFile } from "./file_kinds.js";
import { fontControl } from "./fonts.js";
import { titleOf } from "./format.js";
import {
  choiceInput,
  colorInput,
  flagInput,
  formulaField,
  inRow,
  named,
  namesInput,
  numberInput,
  panelOf,
  subField,
  textField,
} from "./inputs.js";
import { valueIn } from "./parts.js";
import { pensControl, rowsOf } from "./rows.js";

/** @typedef {{names: Names, place: Place}} Context */
/** @typedef {(key: FormKey, naming: Naming, context: Context, set: Setter) => Element[]} Builder */

/** What a key becomes when it is first given its long form. @type {Record<string, () => any>} */
const longForms = {
  size: () => doc.canvas.map((mm) => Math.round(mm + 30)),
  designed_for: () => doc.canvas.map((mm) => Math.round(mm + 30)),
  levels: () => [0.1, 0.9],
  crop: () => [0, 0, 1, 1],
  origin: () => [[0.5, 0.5]],
  polygon: () => [
    [0, -30],
    [30, 20],
    [-30, 20],
  ],
};

/** @param {Control} control */
const partsOf = ({ parts = "" }) => parts.slice(1, -1).split(", ");

/** A key's rules hold for each of its parts. @param {FormKey} key @param {Control} control @param {any} value @returns {FormKey} */
const asControl = (key, control, value) => ({
  ...key,
  part: undefined,
  parts: undefined,
  ...control,
  value,
});

/** Two ends never cross, and two axes never share a line. @param {any[]} values @param {number} index  of the one that was set @param {any} before @param {string[]} parts */
function agreeing(values, index, before, parts) {
  const isRange = ["low", "black"].includes(parts[0]);
  if (isRange && values[0] > values[1]) return [values[index], values[index]];
  const isLevel = (/** @type {string} */ way) => ["left", "right"].includes(way);
  return parts[0] === "X" && isLevel(values[0]) === isLevel(values[1])
    ? values.with(1 - index, before)
    : values;
}

/** @type {Builder} */
function tupleControl(key, naming, context, set) {
  const parts = partsOf(key);
  const part = /** @type {Control} */ (key.part);
  /** @type {any[]} */
  const values = key.value ?? (parts[0] === "X" ? ["right", "up"] : parts.map(() => null));
  const [low, high] = key.slider ?? [0, 0];
  const blanks = parts.map((name) =>
    name === "low" ? low : name === "high" ? high : low > 0 ? high / 4 : 0,
  );
  const rows = parts.map((name, i) => {
    /** @type {Setter} */
    const setPart = (value, isLive) =>
      set(
        value === null
          ? null
          : agreeing(
              values.map((own, k) => (k === i ? value : (own ?? blanks[k]))),
              i,
              values[i],
              parts,
            ),
        isLive,
      );
    const own = { id: `${naming.id}[${i}]`, label: `${naming.label} ${name}` };
    return subField(
      titleOf(name),
      controlFor(asControl(key, part, values[i]), own, context, setPart),
    );
  });
  return [element("span"), panelOf(...rows)];
}

/** @type {Builder} */
function itemsControl(key, naming, context, set) {
  const part = /** @type {Control} */ (key.part);
  const values = [key.value ?? []].flat(1);
  const offered = context.names[key.refers];
  const meansAll = key.value === null && ["families", "pens"].includes(key.name);
  if (key.refers)
    return [namesInput(naming, meansAll ? offered.map(([name]) => name) : values, offered, set)];
  if (part.type === "text")
    return [
      element("span"),
      panelOf(
        textField(
          naming,
          values.join("\n"),
          (typed) => set(typed?.split("\n").filter(Boolean) ?? null),
          true,
        ),
      ),
    ];
  if (key.value === null && longForms[key.name])
    return [button("Set", () => set(longForms[key.name]()), named(naming))];
  const isPoint = part.type === "tuple";
  const last = values.at(-1);
  const fresh = () =>
    isPoint
      ? last.map((/** @type {number} */ own, /** @type {number} */ axis) =>
          Number(((own + values[0][axis]) / 2).toPrecision(3)),
        )
      : (last ?? 0) + (part.type === "integer" ? 100 : 90);
  /** @type {(value: any, own: Naming, setOne: Setter) => Element[]} */
  const controlsOf = (value, own, setOne) =>
    isPoint
      ? [0, 1].map((axis) =>
          numberInput(
            { id: `${own.id}[${axis}]`, label: `${own.label} ${"xy"[axis]}` },
            { ...key, value: value[axis], slider: null },
            (mm) => setOne(value.with(axis, mm ?? 0)),
          ),
        )
      : [numberInput(own, asControl(key, part, value), setOne)];
  const least = key.name === "polygon" ? 3 : part.type === "integer" ? 0 : 1;
  return [element("span"), panelOf(...rowsOf(values, naming, least, controlsOf, fresh, set))];
}

/** @param {FormKey} key @param {string[]} words @returns {[string, string][]} */
function wordOptions(key, words) {
  /** @type {[string, string][]} */
  const options = words.map((word) => [
    word,
    /^([ab]\d|rk4|grbl|hp7475a)$/.test(word) ? word.toUpperCase() : titleOf(word),
  ]);
  return key.value === null ? [["", "Automatic"], ...options] : options;
}

/** A key with a short form and a long one. @type {Builder} */
function eitherControl(key, naming, context, set) {
  const [short, long] = key.options;
  const { value } = key;
  const longPanel = () => controlFor(asControl(key, long, value), naming, context, set)[1];
  if (short.type === "choice") {
    const isLong = Array.isArray(value);
    const options = [
      ...wordOptions(key, short.choices ?? []),
      /** @type {[string, string]} */ (["…", "Your own…"]),
    ];
    const choice = choiceInput(naming, isLong ? "…" : (value ?? ""), options, (word) =>
      set(word === "…" ? longForms[key.name]() : word),
    );
    return isLong ? [choice, longPanel()] : [choice];
  }
  if (long.type === "items") {
    /** @type {Setter} */
    const setShortest = (values, isLive) => set(values?.length === 1 ? values[0] : values, isLive);
    return itemsControl(asControl(key, long, value), naming, context, setShortest);
  }
  const count = partsOf(long).length;
  const isLong = Array.isArray(value) && value.length === count;
  const isPair = short.type === "tuple";
  const other = () =>
    isPair
      ? isLong
        ? value.slice(0, 2)
        : [...(value ?? [0, 0]), 0]
      : isLong
        ? value[0]
        : Array(count).fill(value);
  const label = isPair ? (isLong ? "Flat" : "With depth") : isLong ? "All the same" : "Each side";
  const toggle = button(label, () => set(other()), {
    className: "quiet",
    ...named(naming, label.toLowerCase()),
  });
  const [control, panel] = controlFor(
    asControl(key, isLong ? long : short, value),
    naming,
    context,
    set,
  );
  return [inRow(toggle, control), panel];
}

/** A plain number has a slider too. @type {Builder} */
function formulaControl({ value, slider }, naming, _context, set) {
  if (typeof value !== "number" || !slider)
    return [element("span"), panelOf(formulaField(naming, value ?? "", set))];
  const become = button("Formula", () => set(`${value} + 0 * x`), {
    className: "quiet",
    ...named(naming, "formula"),
  });
  return [inRow(become, numberInput(naming, { value, slider }, set))];
}

/** @type {Builder} */
function curveControl({ value, legal, slider }, naming, _context, set) {
  if (value === null)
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
  const points = (value.density ?? value).map((/** @type {any[]} */ [at, own]) => [
    at,
    typicalOf(own, slider ?? [0, 1]),
  ]);
  return [element("span"), panelOf(curveEditor(points, { ...naming, xs: [0, 1], ys: legal }, set))];
}

/** @type {Builder} */
function textControl(key, naming, { names }, set) {
  if (key.refers)
    return [
      choiceInput(
        naming,
        key.value ?? "",
        key.isRequired ? names[key.refers] : [["", "None"], ...names[key.refers]],
        set,
      ),
    ];
  const field = textField(naming, key.value ?? "", set, key.isMultiline);
  return key.isMultiline ? [element("span"), panelOf(field)] : [field];
}

/** @type {Builder} */
function fileControl({ name, value }, naming, { place }, set) {
  const kind =
    { svg: "svg", mesh: "model", route: "route" }[name] ??
    (place.path.at(-1) === "terrain" ? "map" : "photo");
  const choose = async () => {
    const file = await pickFile(fileKinds[kind]);
    if (file) set(file);
  };
  return [
    button(value ? value.split("/").at(-1) : "Choose a file…", choose, {
      className: "file",
      title: "Choose another file",
      ...named(naming),
    }),
  ];
}

/** @type {Builder} */
function strokesControl({ name, value }, naming) {
  const label = value?.length ? `Paint more (${value.length})` : "Paint on the photo";
  return [button(label, () => byId(`${name}-brush`).click(), named(naming))];
}

/** @type {Builder} */
const numberControl = (key, naming, _context, set) => [numberInput(naming, key, set)];

/** @type {Record<string, Builder>} */
const builders = {
  number: numberControl,
  integer: numberControl,
  flag: (key, naming, _context, set) => [flagInput(naming, key.value, set)],
  color: (key, naming, _context, set) => [colorInput(naming, key.value, set)],
  choice: (key, naming, _context, set) => [
    choiceInput(naming, key.value ?? "", wordOptions(key, key.choices ?? []), set),
  ],
  distribution: (key, naming, context, set) =>
    distributionControl(key, naming, set, (part, own, setPart) =>
      controlFor(part, own, context, setPart),
    ),
  pens: (key, naming, { names }, set) => pensControl(key.value, naming, names.pen, set),
  font: (key, naming, { place }, set) => [
    fontControl(
      key.value,
      naming,
      place.path[0] === "shape" ? valueIn(place.keys, "text") : null,
      set,
    ),
  ],
  text: textControl,
  file: fileControl,
  formula: formulaControl,
  curve: curveControl,
  strokes: strokesControl,
  tuple: tupleControl,
  items: itemsControl,
  either: eitherControl,
};

/** The first element stands beside the key's name, and any second one under it. @type {Builder} */
export function controlFor(key, naming, context, set) {
  return builders[key.type](key, naming, context, set);
}
