// The keys that name a pen, a family or a shape, and what becomes of them when that is renamed or goes.

import { toToml } from "./format.js";
import { idOf, startsWith } from "./parts.js";

/** @typedef {{key: FormKey, path: KeyPath}} Mention */

/** @param {any} value @param {string} from @param {string} to @returns {any} */
function renamed(value, from, to) {
  if (Array.isArray(value)) return value.map((part) => renamed(part, from, to));
  if (!value || typeof value !== "object") return value === from ? to : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [
      key,
      ["by", "formula"].includes(key) ? part : renamed(part, from, to),
    ]),
  );
}

/**
 * @param {SceneKeys} scope  a family's scene, or else the top level
 * @param {string} kind @param {string} name @returns {Mention[]}
 */
export function mentionsOf({ keys, path }, kind, name) {
  return keys.flatMap((key) => {
    const own = [...path, key.name];
    // Each scene has families of its own.
    if (key.name === "scene" && kind === "family") return [];
    if (key.entries)
      return key.entries.flatMap((entry, i) =>
        mentionsOf({ keys: entry, path: [...own, i] }, kind, name),
      );
    if (key.keys) return mentionsOf({ keys: key.keys, path: own }, kind, name);
    const names = key.refers === kind && key.value !== null;
    return names && toToml(renamed(key.value, name, `${name}.`)) !== toToml(key.value)
      ? [{ key, path: own }]
      : [];
  });
}

/** @param {Mention[]} mentions @param {string} from @param {string} to @returns {Change[]} */
export const handedOver = (mentions, from, to) =>
  mentions.map(({ key, path }) => {
    const value = renamed(key.value, from, to);
    return { path, toml: toToml(Array.isArray(value) ? [...new Set(value)] : value) };
  });

/** A table that can do nothing without the name goes too. @param {Mention[]} mentions @param {string} name @returns {Change[]} */
export function dropped(mentions, name) {
  const changes = mentions.map(({ key, path }) => {
    const others = [key.value].flat().filter((own) => own !== name);
    if (others.length > 0) return { path, toml: toToml(others) };
    const isItsPurpose = key.isRequired || key.name === "families" || path.at(-3) === "obstacle";
    return { path: isItsPurpose ? path.slice(0, -1) : path };
  });
  const isNeeded = (/** @type {Change} */ { path }, /** @type {number} */ i) =>
    !changes.some(
      (other, k) =>
        !other.toml && startsWith(path, other.path) && (idOf(path) !== idOf(other.path) || k < i),
    );
  // From the end, so that no index shifts before it is used.
  return changes.filter(isNeeded).reverse();
}
