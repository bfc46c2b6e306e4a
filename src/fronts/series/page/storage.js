// Keeps the stars in the browser, in their order.

import { drawings, series } from "./series.js";

/** @import {Drawing} from "./series.js" */

const keyStart = "inkfield stars ";
const hashOf = (/** @type {string} */ text) =>
  [...text].reduce((hash, c) => Math.imul(hash ^ c.charCodeAt(0), 16777619), 0) >>> 0;
/**
 * For the folder that the batch wrote to, which a rename does not change. A browser may hold a key
 * that spells the folder's path; the page has only that key's hash, as the series' id.
 */
const folderKey = () =>
  Object.keys(localStorage).find((key) => key.startsWith(keyStart) && hashOf(key) === series.id) ??
  `${keyStart}of ${series.id}`;
const pathKey = keyStart + location.pathname;

// A star belongs to a picture, so it outlives a change of caption or colour, and is not handed on
// to another picture of that seed.
const starKey = (/** @type {Drawing} */ drawing) => `${drawing.name} ${drawing.fingerprint}`;
const byStarKey = new Map(drawings.map((drawing) => [starKey(drawing), drawing]));

/** @param {string} key @returns {string[]} */
const starsAt = (key) => JSON.parse(localStorage.getItem(key) ?? "[]");

/** @param {string} key */
const picksAt = (key) => starsAt(key).flatMap((star) => byStarKey.get(star) ?? []);

// Firefox keeps each file's storage apart, but shares their cookies, which hold 4 KB.
const shortHash = (/** @type {string} */ text) => hashOf(text).toString(36);
const cookieName = `inkfield-${series.id.toString(36)}`;
const byHash = new Map(drawings.map((drawing) => [shortHash(starKey(drawing)), drawing]));
const starsInCookie = () => document.cookie.match(`${cookieName}=([^;]+)`)?.[1].split(".") ?? [];

/** @param {Drawing[]} picks */
function storeInCookie(picks) {
  const stars = starsInCookie().filter((hash) => !byHash.has(hash));
  stars.push(...picks.map((drawing) => shortHash(starKey(drawing))));
  document.cookie = `${cookieName}=;path=/;max-age=0`; // or a list that is too long would leave the old one
  document.cookie = `${cookieName}=${stars.join(".")};path=/;max-age=34000000`;
}

/** Returns null if the browser keeps nothing. @returns {Drawing[] | null} */
export function storedPicks() {
  try {
    const inCookie = starsInCookie().flatMap((hash) => byHash.get(hash) ?? []);
    if (inCookie.length > 0) return inCookie;
    const inFolder = picksAt(folderKey());
    if (inFolder.length > 0) return inFolder;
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
    for (const key of [folderKey(), pathKey]) {
      const unlisted = starsAt(key).filter((star) => !byStarKey.has(star));
      localStorage.setItem(key, JSON.stringify([...unlisted, ...picks.map(starKey)]));
    }
    if (location.protocol === "file:") storeInCookie(picks);
    return true;
  } catch {
    return false;
  }
}
