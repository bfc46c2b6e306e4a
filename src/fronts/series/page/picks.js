// The starred drawings, in the order that becomes the edition's.

import { storePicks, storedPicks } from "./storage.js";

/** @import {Drawing} from "./series.js" */

const stored = storedPicks();
export const picks = {
  list: stored ?? [],
  areKept: stored !== null,
  /** For undo, the latest last. @type {Drawing[][]} */
  earlier: [],
};

/** @param {() => void} listener */
export const onPicks = (listener) => window.addEventListener("picks", listener);

/** @param {Drawing[]} list */
function takePicks(list) {
  picks.list = list;
  picks.areKept = storePicks(list);
  window.dispatchEvent(new Event("picks"));
}

/** @param {Drawing[]} list */
export function setPicks(list) {
  if (list.length === picks.list.length && list.every((own, i) => own === picks.list[i])) return;
  picks.earlier.push(picks.list);
  takePicks(list);
}

export function undoPicks() {
  const list = picks.earlier.pop();
  if (list) takePicks(list);
}

/** @param {Drawing} drawing */
export function toggleStar(drawing) {
  const others = picks.list.filter((other) => other !== drawing);
  setPicks(others.length < picks.list.length ? others : [...others, drawing]);
}

/** The picks, with one of them at another place. @param {Drawing} drawing @param {number} place */
export function picksWith(drawing, place) {
  const list = picks.list.filter((other) => other !== drawing);
  list.splice(Math.max(0, place), 0, drawing);
  return list;
}

/** Takes up what another tab has changed. */
function reloadPicks() {
  picks.list = storedPicks() ?? picks.list;
  window.dispatchEvent(new Event("picks"));
}

window.onstorage = reloadPicks;
window.onpageshow = (event) => event.persisted && reloadPicks();
