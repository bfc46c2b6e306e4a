// What is in the picture, and which of it is selected.

import { announce, doc, isOfAnSvg, on } from "./doc.js";
import { labelOf } from "./words.js";

/** @param {FormKey[]} keys @param {string} name */
export const keyNamed = (keys, name) => keys.find((key) => key.name === name);

/** @param {FormKey[]} keys @param {string} name */
export const valueIn = (keys, name) => keyNamed(keys, name)?.value ?? null;

/** @param {FormKey[]} keys @param {string} list */
export const entriesIn = (keys, list) => keyNamed(keys, list)?.entries ?? [];

/** @param {FormKey[]} keys @param {string} list @returns {string[]} */
export const namesIn = (keys, list) => entriesIn(keys, list).map((entry) => valueIn(entry, "name"));

/** "scene[0].wind" @param {KeyPath} path */
export const idOf = (path) =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .slice(1);

/** @param {KeyPath} path @param {KeyPath} start */
export const startsWith = (path, start) => start.every((step, i) => step === path[i]);

export const forces = [
  "magnets",
  "field",
  "wind",
  "flock",
  "gravity",
  "curve_force",
  "contours",
  "obstacle",
];
/** The keys of a scene that are things of their own in the list. */
export const partKeys = ["image", "terrain", "solid", "family", ...forces];

/** @param {KeyPath} path */
const noteAt = (path) => doc.notes.find((note) => idOf(note.path) === idOf(path));

/** @param {string} kind @param {FormKey[]} keys */
function sortOf(kind, keys) {
  if (kind === "family")
    return (
      { ribbon: "ribbons", dot: "dots", circle: "circles" }[String(valueIn(keys, "mark"))] ??
      "lines"
    );
  if (forces.includes(kind)) return "force";
  if (kind !== "shape") return ["scene", "solid"].includes(kind) ? kind : "";
  return valueIn(keys, "text") !== null
    ? "words"
    : valueIn(keys, "svg") !== null
      ? "logo"
      : "shape";
}

/** @param {KeyPath} path @param {string} kind @param {FormKey[]} keys @param {SceneKeys} scene @returns {Part} */
function partAt(path, kind, keys, scene) {
  const index = path.at(-1);
  const isEntry = typeof index === "number";
  const form = ["sphere", "box", "torus", "mesh"].find((own) => valueIn(keys, own) !== null);
  const unnamed = `${labelOf(kind === "solid" && form ? form : kind)}${isEntry ? ` ${index + 1}` : ""}`;
  return {
    id: idOf(path) || "back",
    path,
    kind,
    sort: sortOf(kind, keys),
    title: noteAt(path)?.label || valueIn(keys, "name") || unnamed,
    keys,
    scene,
    isHidden: noteAt(path)?.isHidden ?? false,
    count: isEntry ? entriesIn(kind === "scene" ? doc.keys : scene.keys, kind).length : 0,
  };
}

/** The last entry lies in front, and so comes first. @param {string} kind @param {SceneKeys} scene */
function partsOfKind(kind, scene) {
  const key = keyNamed(scene.keys, kind);
  if (key?.keys) return [partAt([...scene.path, kind], kind, key.keys, scene)];
  return (key?.entries ?? [])
    .map((keys, i) => partAt([...scene.path, kind, i], kind, keys, scene))
    .reverse();
}

/** @param {SceneKeys} scene */
function partsOfScene(scene) {
  const photo = keyNamed(scene.keys, "image")?.keys ?? [];
  const style = valueIn(photo, "style") ?? "trails";
  const hasNoTrails = style !== "trails" && valueIn(photo, "path") !== "trails";
  return (hasNoTrails ? ["image", "obstacle"] : partKeys).flatMap((kind) =>
    partsOfKind(kind, scene),
  );
}

/** From the front to the back, each scene before what is in it. @returns {Part[]} */
export function allParts() {
  if (isOfAnSvg() || doc.keys.length === 0) return [];
  const back = { keys: doc.keys, path: [] };
  const scenes = entriesIn(doc.keys, "scene").map((keys, i) => {
    const scene = { keys, path: ["scene", i] };
    return [partAt(scene.path, "scene", keys, scene), ...partsOfScene(scene)];
  });
  const own = partsOfScene(back);
  const background = { ...partAt([], "back", [], back), title: "Background" };
  return [
    ...partsOfKind("shape", back),
    ...scenes.reverse().flat(),
    ...(own.length ? [background, ...own] : []),
  ];
}

/** The names that a key in this scene can refer to, each with what it is called here. @param {SceneKeys} scene @returns {Names} */
export function namesFor(scene) {
  /** @param {FormKey[]} keys @param {KeyPath} path @param {string} list @returns {[string, string][]} */
  const named = (keys, path, list) =>
    namesIn(keys, list).map((name, i) => [name, noteAt([...path, list, i])?.label || name]);
  return {
    pen: named(doc.keys, [], "pen"),
    shape: named(doc.keys, [], "shape"),
    family: named(scene.keys, scene.path, "family"),
  };
}

/** The pages of settings that belong to the whole sheet. @returns {[string, string][]} */
export const sheetPages = () => [
  .../** @type {[string, string][]} */ (isOfAnSvg() ? [["svg", "SVG"]] : []),
  ["page", "Paper"],
  ["pen", "Pens"],
  ["plotter", "Machine"],
];

let wanted = "";

/** The id of a part, or of one of the sheet's pages. */
export function selectedId() {
  const parts = allParts();
  if (parts.some(({ id }) => id === wanted) || sheetPages().some(([id]) => id === wanted))
    return wanted;
  const firstOf = (/** @type {string} */ kind) => parts.findLast((part) => part.kind === kind);
  const first = ["image", "terrain", "solid", ...forces, "shape"].map(firstOf).find(Boolean);
  return first?.id ?? sheetPages()[0][0];
}

export function selectedPart() {
  const id = selectedId();
  return allParts().find((part) => part.id === id);
}

/** @param {string} id */
export function select(id) {
  wanted = id;
  announce("selection");
}

/** The selected photo, or else the one furthest back that shows. */
export function photoInHand() {
  const photos = allParts().filter((part) => part.kind === "image" && !part.isHidden);
  const scene = idOf(selectedPart()?.scene.path ?? []);
  return photos.find((photo) => idOf(photo.scene.path) === scene) ?? photos.at(-1);
}

/** As the server counts scenes, from 0 at the back. @param {KeyPath} path  of anything in one */
export const sceneNumberOf = (path) => (path[0] === "scene" ? Number(path[1]) + 1 : 0);

/** A name that no entry has. @param {string} stem @param {string[]} taken */
export function freshName(stem, taken) {
  const bare = stem.replace(/-?\d+$/, "") || stem;
  let name = stem;
  for (let number = 2; taken.includes(name); ++number) name = `${bare}${number}`;
  return name;
}

on("open", () => (wanted = ""));
