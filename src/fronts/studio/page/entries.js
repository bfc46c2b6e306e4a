// Adding and renaming pens, families, forces, shapes and scenes.

import { change } from "./changes.js";
import { doc } from "./doc.js";
import { askPerson, element } from "./dom.js";
import { toToml } from "./format.js";
import { upload } from "./server.js";

/** @param {FormKey[]} keys @param {string} name */
export const keyNamed = (keys, name) => keys.find((key) => key.name === name);

/** @param {FormKey[]} keys @param {string} list @returns {string[]} */
export const namesIn = (keys, list) =>
  keyNamed(keys, list)?.entries.map((entry) => keyNamed(entry, "name")?.value) ?? [];

/** Resolves to the name of a file that the person has added, or to nothing. @param {string} accept @returns {Promise<string | null>} */
function pickFile(accept) {
  const picker = element("input", { type: "file", accept });
  return new Promise((resolve) => {
    picker.onchange = () => resolve(picker.files?.length ? upload(picker.files[0]) : null);
    picker.oncancel = () => resolve(null);
    picker.click();
  });
}

/** @param {string} pen */
async function shapeStarter(pen) {
  const kind = await askPerson(
    "Add a shape",
    [],
    ["Cancel", "Logo…", "Rectangle", "Circle", "Text"],
  );
  const svg = kind === "Logo…" && (await pickFile(".svg"));
  /** @type {Record<string, object | undefined>} */
  const starters = {
    Text: { text: "Hello", width: 140 },
    Circle: { radius: 40 },
    Rectangle: { size: [90, 60] },
  };
  const form = svg ? { svg, width: 120 } : starters[kind];
  return form && { ...form, outline: pen };
}

async function solidStarter() {
  const kind = await askPerson("Add a solid", [], ["Cancel", "Model…", "Ring", "Box", "Ball"]);
  const mesh = kind === "Model…" && (await pickFile(".stl,.obj"));
  /** @type {Record<string, object | undefined>} */
  const starters = { Ball: { sphere: 40 }, Box: { box: [60, 60, 60] }, Ring: { torus: [50, 15] } };
  return mesh ? { mesh } : starters[kind];
}

async function terrainStarter() {
  const kind = await askPerson("Add a terrain", [], ["Cancel", "Height map…", "Hills"]);
  const file = kind === "Height map…" && (await pickFile(".tif,.tiff,.png,.asc,.hgt"));
  return file ? { file } : kind === "Hills" ? {} : null;
}

/** What a new table needs to be of use, beyond its required keys. Null if the person thought better of it.
 * @param {string} table @param {Record<string, string[]>} names @returns {Promise<object | null | undefined>} */
async function starterOf(table, names) {
  if (table === "shape") return shapeStarter(names.pen[0]);
  if (table === "solid") return solidStarter();
  if (table === "terrain") return terrainStarter();
  if (table === "scene")
    return {
      hides: 2,
      magnets: {},
      family: [
        { name: "lines", pen: names.pen[0], count: 150, spawn: { shape: "disc", radius: 30 } },
      ],
    };
  if (table !== "image") return {};
  const file = await pickFile(".jpg,.jpeg,.png,.heic,.heif,.hif,.avif,.webp,.tif,.tiff");
  return file ? { file } : null;
}

/** @param {FormKey} key @param {Record<string, string[]>} names @param {string} table */
function requiredValue(key, names, table) {
  if (key.refers) return names[key.refers][0] ?? "";
  if (key.type === "tuple") return [0, 0];
  if (key.type !== "text")
    return key.slider ? Math.round(0.3 * key.slider[0] + 0.7 * key.slider[1]) / 2 : 0;
  const taken = names[table] ?? namesIn(doc.keys, table);
  let number = taken.length + 1;
  while (taken.includes(`${table}${number}`)) ++number;
  return `${table}${number}`;
}

/** Adds a table at `path`. @param {FormKey} key @param {KeyPath} path @param {Record<string, string[]>} names @param {number} layout */
export async function addTable(key, path, names, layout) {
  const missing = key.required.find((own) => own.refers && names[own.refers].length === 0);
  if (missing) {
    await askPerson(
      `First add a ${missing.refers}`,
      [element("p", {}, `This needs one: ${missing.help}.`)],
      ["OK"],
    );
    return;
  }
  const starter = await starterOf(key.name, names);
  const required = Object.fromEntries(
    key.required.map((own) => [own.name, requiredValue(own, names, key.name)]),
  );
  if (starter) change([{ path, toml: toToml({ ...required, ...starter }) }], false, layout);
}

/**
 * The changes that make every mention of a pen, a family or a shape follow its new name.
 * @param {FormKey[]} keys @param {KeyPath} path @param {{kind: string, from: string, to: string}} renaming @returns {Change[]}
 */
export function mentionsRenamed(keys, path, renaming) {
  /** @param {any} value @param {string} name @returns {any} */
  const renamed = (value, name = "") => {
    if (Array.isArray(value)) return value.map((part) => renamed(part));
    if (value && typeof value === "object")
      return Object.fromEntries(
        Object.entries(value).map(([own, part]) => [own, renamed(part, own)]),
      );
    return value === renaming.from && name !== "by" ? renaming.to : value;
  };
  return keys.flatMap((key) => {
    const own = [...path, key.name];
    // Each scene has families of its own.
    if (key.name === "scene" && renaming.kind === "family") return [];
    if (key.entries)
      return key.entries.flatMap((entry, i) => mentionsRenamed(entry, [...own, i], renaming));
    if (key.keys) return mentionsRenamed(key.keys, own, renaming);
    if (key.refers !== renaming.kind || key.value === null) return [];
    const toml = toToml(renamed(key.value));
    return toml === toToml(key.value) ? [] : [{ path: own, toml }];
  });
}
