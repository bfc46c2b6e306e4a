// Pictures near this one, in which chosen settings are nudged at random.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { button, byId, element } from "./dom.js";
import { clamp, toToml } from "./format.js";
import { allParts, idOf, keyNamed, selectedPart } from "./parts.js";
import { ask } from "./server.js";
import { fillWall, showWall } from "./wall.js";
import { labelOf } from "./words.js";

/** @typedef {{id: string, label: string, path: KeyPath, key: FormKey}} Setting */

/** The ids of the settings to nudge. @type {Set<string>} */
const chosen = new Set();
const reach = element("input", {
  type: "range",
  min: 0.05,
  max: 1,
  step: 0.05,
  value: 0.3,
  onchange: fillWall,
  "data-id": "reach",
});

/** @param {FormKey} key */
const canBeNudged = ({ slider, value, type }) =>
  type === "formula" && typeof value === "string"
    ? /\d/.test(value)
    : slider && [value?.min ?? value].flat().every(Number.isFinite) && value?.length !== 0;

/** @param {FormKey[]} keys @param {KeyPath} path @returns {Setting[]} */
const settingsIn = (keys, path) =>
  keys
    .filter((key) => canBeNudged(key) && (key.isProminent || key.isGiven))
    .map((key) => ({
      id: idOf([...path, key.name]),
      label: path[0] === "params" ? key.name : labelOf(key.name),
      path: [...path, key.name],
      key,
    }));

/** @param {Part} part */
function settingsOf({ kind, keys, path, scene }) {
  const isScene = kind === "back" || kind === "scene";
  const tables = isScene
    ? ["simulation", "paths"]
    : ["solid", "terrain"].includes(kind)
      ? ["camera", "light"]
      : [];
  const params =
    kind === "back" || kind === "field"
      ? settingsIn(keyNamed(doc.keys, "params")?.keys ?? [], ["params"])
      : [];
  return [
    ...params,
    ...settingsIn(keys, path),
    ...tables.flatMap((table) =>
      settingsIn(keyNamed(scene.keys, table)?.keys ?? [], [...scene.path, table]),
    ),
  ];
}

/** @param {Setting[]} settings */
const distinct = (settings) => [...new Map(settings.map((own) => [own.id, own])).values()];
const chosenSettings = () =>
  distinct(allParts().flatMap(settingsOf)).filter(({ id }) => chosen.has(id));

/** @param {any} value @param {FormKey} key @returns {any} */
function nudged(value, key) {
  if (Array.isArray(value)) return value.map((part) => nudged(part, key));
  // Each number of a formula moves in proportion, except for powers and what is in a name.
  if (typeof value === "string")
    return value.replace(/(?<![\w.]|(?:\^|\*\*) *)\d+(\.\d+)?(?![\w.])/g, (number) =>
      String(
        Number(
          (Number(number) * 2 ** ((Math.random() - 0.5) * 3 * reach.valueAsNumber)).toPrecision(3),
        ),
      ),
    );
  if (typeof value === "object") {
    const [min, max] = [nudged(value.min, key), nudged(value.max, key)].sort((a, b) => a - b);
    return { ...value, min, max };
  }
  const [low, high] = key.slider ?? [0, 1];
  // A value that is small for its slider, or beyond it, moves in proportion to itself.
  const isWithin = value >= low && value <= high;
  const span =
    (low >= 0 && value > 0) || !isWithin
      ? Math.min(isWithin ? high - low : Infinity, 4 * Math.abs(value))
      : high - low;
  const step = (Math.random() - 0.5) * reach.valueAsNumber * (span || high - low);
  const moved =
    isWithin && clamp(value + step, low, high) !== value + step ? value - step : value + step;
  return clamp(
    key.type === "integer" || key.part?.type === "integer"
      ? Math.round(moved)
      : Number(moved.toPrecision(3)),
    ...key.legal,
  );
}

/** Null if three tries gave no config that works. */
async function variation() {
  for (let tries = 0; tries < 3; ++tries) {
    const changes = chosenSettings().map(({ path, key }) => ({
      path,
      toml: toToml(nudged(key.value, key)),
    }));
    if (chosen.has("seed") || changes.length === 0)
      changes.push({ path: ["seed"], toml: String(Math.floor(Math.random() * 100_000)) });
    const reply = await ask("change", {
      ...source(),
      changes,
      mustBeValid: true,
      isTrial: true,
    }).catch(() => null);
    if (reply && reply.text !== doc.text) return reply.text;
  }
  return null;
}

/** @param {{id: string, label: string}} setting */
function boxFor({ id, label }) {
  const toggle = () => {
    if (!chosen.delete(id)) chosen.add(id);
    fillWall();
  };
  return element(
    "label",
    {},
    element("input", {
      type: "checkbox",
      checked: chosen.has(id),
      onchange: toggle,
      "data-id": id,
    }),
    label,
  );
}

const selectedSettings = () => [selectedPart() ?? []].flat().flatMap(settingsOf);

/** @type {import("./wall.js").Wall} */
const wall = {
  title: "Vary",
  tools: () => [
    ...[
      { id: "seed", label: "Seed" },
      ...distinct([...chosenSettings(), ...selectedSettings()]),
    ].map(boxFor),
    element("label", {}, "How far", reach),
    button("Others", fillWall, { "data-id": "others" }),
  ],
  tiles: () =>
    Array.from({ length: 9 }, (_, i) =>
      i === 4
        ? { label: "This picture", textOf: () => doc.text }
        : { label: `Variation ${i + Number(i < 4)}`, textOf: variation },
    ),
};

byId("show-variations").onclick = () => {
  if (chosenSettings().length === 0) {
    for (const { id } of selectedSettings().slice(0, 4)) chosen.add(id);
  }
  showWall(wall);
};
on("open", () => {
  chosen.clear();
  byId("show-variations").hidden = isOfAnSvg();
});
