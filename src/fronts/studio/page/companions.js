// What must change along with a key, for the config to make sense.

import { doc } from "./doc.js";
import { toToml } from "./format.js";
import { handedOver, mentionsOf } from "./mentions.js";
import { keyNamed, namesIn, valueIn } from "./parts.js";

/** Of each of these, a table has only one. @type {Record<string, string[] | undefined>} */
export const rivals = {
  field: ["direction", "level", "drift"],
  shape: ["text", "svg", "route", "radius", "size", "polygon"],
  solid: ["sphere", "box", "torus", "distance", "mesh"],
  terrain: ["file", "height"],
};

/**
 * The changes that give a key its new value; or a sentence, if something else must come first.
 * @param {FormKey} key @param {any} value @param {Place} place @returns {Change[] | string}
 */
export function changesFor(key, value, { path, keys, scene }) {
  const table = String(path.findLast((step) => typeof step === "string"));
  /** @param {string} name @param {any} [own] @returns {Change} */
  const setting = (name, own = null) => ({
    path: [...path, name],
    toml: own === null ? undefined : toToml(own),
  });
  const own = setting(key.name, value);
  if (value === null) return [own];
  if (key.name === "name" && ["pen", "shape", "family"].includes(table)) {
    const scope = table === "family" ? scene : { keys: doc.keys, path: [] };
    return [...handedOver(mentionsOf(scope, table, key.value), key.value, value), own];
  }
  if (table === "spawn" && ["inside", "outline"].includes(value) && valueIn(keys, "of") === null) {
    const shape = namesIn(doc.keys, "shape").at(-1);
    return shape
      ? [setting("of", shape), own]
      : "First add words, a logo or a shape to start from.";
  }
  // What has been placed on the paper then grows and shrinks with it.
  if (
    table === "page" &&
    key.name === "size" &&
    namesIn(doc.keys, "shape").length > 0 &&
    valueIn(keys, "designed_for") === null
  )
    return [setting("designed_for", key.value), own];
  if (table === "shape" && key.name === "draw" && !value)
    return [
      setting("hatch"),
      setting("outline", valueIn(keys, "outline") ?? namesIn(doc.keys, "pen")[0]),
      own,
    ];
  const others = rivals[table]?.includes(key.name) ? rivals[table] : [];
  return [
    ...others
      .filter((name) => name !== key.name && keyNamed(keys, name)?.isGiven)
      .map((name) => setting(name)),
    own,
  ];
}
