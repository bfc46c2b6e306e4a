// Keeps the stars in the browser, in their order.

import { drawings, series } from "./series.js";

/** @import {Drawing} from "./series.js" */

const keyStart = "inkfield stars ";
/** The folder that the batch wrote to, which a rename does not change. */
const folderKey = `${keyStart}of ${series.name} in ${series.folder}`;
const pathKey = keyStart + location.pathname;

// A star belongs to a picture, so it outlives a change of caption or colour, and is not handed on
// to another picture of that seed.
const starKey = (/** @type {Drawing} */ drawing) => `${drawing.name} ${drawing.fingerprint}`;
const byStarKey = new Map(drawings.map((drawing) => [starKey(drawing), drawing]));

/** @param {string} key @returns {string[]} */
const starsAt = (key) => JSON.parse(localStorage.getItem(key) ?? "[]");

/** @param {string} key */
const picksAt = (key) => starsAt(key).flatMap((star) => byStarKey.get(star) ?? []);

/** Returns null if the browser keeps nothing. @returns {Drawing[] | null} */
export function storedPicks() {
  try {
    if (picksAt(folderKey).length > 0) return picksAt(folderKey);
    if (pathKey in localStorage || series.isEdition) return picksAt(pathKey);
    // The folder may have been renamed, and drawn into again.
    const others = Object.keys(localStorage).filter((key) => key.startsWith(keyStart));
    return others.map(picksAt).sort((a, b) => b.length - a.length)[0] ?? [];
  } catch {
    return null;
  }
}

/** Returns whether they were kept. The stars of drawings that are not listed stay. @param {Drawing[]} picks */
export function storePicks(picks) {
  try {
    for (const key of [folderKey, pathKey]) {
      const unlisted = starsAt(key).filter((star) => !byStarKey.has(star));
      localStorage.setItem(key, JSON.stringify([...unlisted, ...picks.map(starKey)]));
    }
    return true;
  } catch {
    return false;
  }
}
