// Hiding, renaming, moving, duplicating and deleting what is in the picture.

import { change } from "./changes.js";
import { doc } from "./doc.js";
import { askPerson, askText, element, selectOf } from "./dom.js";
import { toToml } from "./format.js";
import { dropped, handedOver, mentionsOf } from "./mentions.js";
import {
  allParts,
  entriesIn,
  forces,
  freshName,
  idOf,
  keyNamed,
  namesIn,
  select,
  startsWith,
  valueIn,
} from "./parts.js";

const top = () => ({ keys: doc.keys, path: [] });
/** @param {Part} part */
const indexOf = (part) => Number(part.path.at(-1));
/** @param {Part} part @param {number} index */
const pathAt = (part, index) => [...part.path.slice(0, -1), index];
/** @param {Part} part */
const fellowsOf = (part) =>
  allParts().filter(
    (other) =>
      other.kind !== "shape" &&
      other.path.length > other.scene.path.length &&
      idOf(other.scene.path) === idOf(part.scene.path),
  );

/** A photo's lines show or hide with the photo, and some shapes have no ink of their own. @param {Part} part */
export const canHide = (part) =>
  part.kind !== "back" &&
  (part.kind !== "shape" ||
    part.isHidden ||
    valueIn(part.keys, "outline") ||
    keyNamed(part.keys, "hatch")?.keys) &&
  !(part.kind === "family" && valueIn(keyNamed(part.scene.keys, "image")?.keys ?? [], "tone"));

/** @param {Part} part */
export const toggleHidden = (part) =>
  change([{ path: [...part.path, "hidden"], toml: part.isHidden ? undefined : "true" }]);

/** The seed's choices go by the names of scenes and families, so those only get a label. @param {Part} part */
export async function rename(part) {
  const { layout } = doc;
  const title = await askText(`Rename “${part.title}”`, "Name", part.title, "Rename");
  if (title && title !== part.title)
    change([{ path: [...part.path, "label"], toml: toToml(title) }], false, layout);
}

/** @param {Part} part @param {number} to  its new index */
export async function move(part, to) {
  const from = indexOf(part);
  if (to === from || to < 0 || to >= part.count) return;
  const steps = Array.from({ length: Math.abs(to - from) }, (_, i) =>
    to > from ? from + i : from - 1 - i,
  );
  if (await change(steps.map((index) => ({ path: pathAt(part, index), swap: true }))))
    select(idOf(pathAt(part, to)));
}

/** The twin stands a little aside, so that it can be seen. @param {Part} part */
export async function duplicate(part) {
  const path = pathAt(part, part.count);
  /** @type {Change[]} */
  const changes = [{ path: part.path, copy: true }];
  const set = (/** @type {string} */ key, /** @type {any} */ value) =>
    changes.push({ path: [...path, key], toml: toToml(value) });
  const name = valueIn(part.keys, "name");
  if (name)
    set(
      "name",
      freshName(
        name,
        namesIn(
          part.kind === "family" || part.kind === "solid" ? part.scene.keys : doc.keys,
          part.kind,
        ),
      ),
    );
  if (name && name !== part.title) set("label", `${part.title} copy`);
  if (typeof valueIn(part.keys, "pen") === "string") set("pen", valueIn(part.keys, "pen"));
  const center = valueIn(part.keys, "center");
  if (center?.every(Number.isFinite))
    set(
      "center",
      center.map((/** @type {number} */ mm, /** @type {number} */ axis) =>
        Number((mm + (axis < 2 ? 12 : 0)).toFixed(3)),
      ),
    );
  for (let index = part.count - 1; index > indexOf(part); --index)
    changes.push({ path: pathAt(part, index), swap: true });
  if (await change(changes)) select(idOf(pathAt(part, indexOf(part) + 1)));
}

/** @param {import("./mentions.js").Mention[]} mentions */
function usersOf(mentions) {
  const titles = mentions.map(
    ({ path }) =>
      allParts().findLast((part) => part.path.length > 0 && startsWith(path, part.path))?.title ??
      "the caption",
  );
  return new Intl.ListFormat("en").format(new Set(titles));
}

/**
 * Asks what is to become of whatever names an entry. Null if the person thought better of it.
 * @param {string} kind @param {string} name @param {string} title @param {SceneKeys} scope @returns {Promise<Change[] | null>}
 */
async function changesForUsers(kind, name, title, scope) {
  const mentions = mentionsOf(scope, kind, name);
  if (mentions.length === 0) return [];
  /** @type {[string, string][]} */
  const options = namesIn(scope.keys, kind)
    .filter((other) => other !== name)
    .map((other) => [other, `Use ${other} instead`]);
  if (kind !== "pen") options.unshift(["", "Do without it"]);
  const choice = selectOf(options, { "aria-label": "In its place" });
  const body = [element("p", {}, `It is used by ${usersOf(mentions)}.`), choice];
  if ((await askPerson(`Delete “${title}”?`, body, ["Cancel", "Delete"])) !== "Delete") return null;
  return choice.value ? handedOver(mentions, name, choice.value) : dropped(mentions, name);
}

/** @param {number} index */
export async function removePen(index) {
  const { layout } = doc;
  const name = namesIn(doc.keys, "pen")[index];
  const changes = await changesForUsers("pen", name, name, top());
  return changes !== null && change([...changes, { path: ["pen", index] }], false, layout);
}

/** The changes that leave a scene with nothing. @param {SceneKeys} scene @returns {Change[]} */
function clearing({ keys, path }) {
  if (path.length > 0) return [{ path }];
  const tables = [
    "image",
    "terrain",
    "solid",
    "family",
    ...forces,
    "camera",
    "light",
    "simulation",
  ];
  const spacing = keyNamed(keyNamed(keys, "paths")?.keys ?? [], "spacing")?.isGiven
    ? [{ path: ["paths", "spacing"] }]
    : [];
  return [...tables.map((table) => ({ path: [table] })), ...spacing];
}

/** Lines need a force, and a force that has no lines brings its own. So the last of either takes the others along. @param {Part} part @returns {Change[] | null} */
function changesIfLast(part) {
  const others = fellowsOf(part).filter(({ id }) => id !== part.id);
  const has = (/** @type {string[]} */ kinds) => others.some(({ kind }) => kinds.includes(kind));
  if (part.kind === "back" || part.kind === "image") return clearing(part.scene);
  if (["shape", "scene"].includes(part.kind) || has(["image"])) return null;
  if (["solid", "terrain"].includes(part.kind))
    return has(["solid", "terrain"]) ? null : clearing(part.scene);
  if (
    has(part.kind === "family" ? ["family"] : forces) ||
    (has(["solid"]) && part.kind === "family")
  )
    return null;
  if (!has(["solid", "terrain"])) return clearing(part.scene);
  const { path, keys } = part.scene;
  const isDraped = valueIn(keyNamed(keys, "terrain")?.keys ?? [], "lines") === "trails";
  const flowing = entriesIn(keys, "solid").flatMap((solid, i) =>
    valueIn(solid, "lines") === "flow" ? [["solid", i, "lines"]] : [],
  );
  return [
    ["family"],
    ...forces.map((force) => [force]),
    ...flowing,
    ...(isDraped ? [["terrain", "lines"]] : []),
  ].map((own) => ({ path: [...path, ...own] }));
}

/** @param {Part} part */
export async function remove(part) {
  const { layout } = doc;
  const all = changesIfLast(part);
  if (all) {
    const others = fellowsOf(part).filter(
      (other) => other.id !== part.id && all.some(({ path }) => startsWith(other.path, path)),
    );
    const words = `${new Intl.ListFormat("en").format(others.map(({ title }) => `“${title}”`))} will go too.`;
    const isAsked = others.length > 0 && part.kind !== "image";
    if (
      isAsked &&
      (await askPerson(
        `Delete “${part.title}”?`,
        [element("p", {}, words)],
        ["Cancel", "Delete"],
      )) !== "Delete"
    )
      return;
    return void change(all, false, layout);
  }
  const isNamed = ["shape", "family"].includes(part.kind);
  const scope = part.kind === "family" ? part.scene : top();
  const changes = isNamed
    ? await changesForUsers(part.kind, valueIn(part.keys, "name"), part.title, scope)
    : [];
  if (changes) change([...changes, { path: part.path }], false, layout);
}
