// Saving, keeping unsaved work, and meeting changes that another tab or editor has made.

import { isChanging } from "./changes.js";
import { announce, doc, inTurn, on, openDocument, readForm, setText } from "./doc.js";
import { button, byId, element, fill, notify, showScreen } from "./dom.js";
import { commitTyping, finishTyping } from "./editor.js";
import { ask, catalogue, sendLast } from "./server.js";

/** The text and the base that the server has kept. */
let kept = "";
/** What the file holds, while that conflicts with the changes here. @type {string | null} */
let rival = null;
/** A save waits for the conflict to be settled. */
let isSaveDue = false;

const state = () => JSON.stringify([doc.name, doc.text, doc.base]);
const work = () => ({ name: doc.name, text: doc.text, base: doc.base, version: doc.version });
/** @param {string} name */
const storageKey = (name) => `${catalogue.folder}/${name}`;

/** The tab remembers its version, so that a reload gives no other tab's. @param {string} version */
function setVersion(version) {
  doc.version = version;
  sessionStorage.setItem(storageKey(doc.name), version);
}

async function keepNow() {
  const now = state();
  if (!doc.name || now === kept) return;
  // A reload before the answer finds no version of this name, and so opens the newest.
  if (!doc.version) sessionStorage.setItem(storageKey(doc.name), "pending");
  setVersion((await ask("keep", work())).version);
  kept = now;
}

/** Leaves the open config, if any, with its work kept. @param {() => unknown} then */
export function leave(then) {
  finishTyping();
  return inTurn(async () => {
    await keepNow();
    await then();
  });
}

/** Call it through `leave`. @param {string} name @param {string | null} version  empty for the saved file */
export async function open(name, version = sessionStorage.getItem(storageKey(name))) {
  const opened = await ask("open", { name, version });
  showScreen(opened.name);
  openDocument(opened);
  setVersion(doc.version);
  kept = state();
}

/** The text that is not chosen is set aside, as a version of its own. @param {string} saved @param {boolean} keepsMine */
async function settleConflict(saved, keepsMine) {
  const savesNext = keepsMine && isSaveDue;
  finishTyping();
  await inTurn(async () => {
    if (rival !== saved) return;
    const loser = keepsMine ? { name: doc.name, text: saved, base: null } : work();
    await ask("keep", { ...loser, isSetAside: true });
    doc.base = saved;
    if (!keepsMine) {
      setVersion("");
      setText(saved);
    }
    showConflict(null);
    announce("saved");
  });
  if (savesNext) await save();
}

/** It is no dialog, which would take the focus and the next key that is typed. @param {string | null} saved */
function showConflict(saved) {
  if (saved === rival) return;
  rival = saved;
  byId("conflict").hidden = saved === null;
  if (saved === null) return void (isSaveDue = false);
  fill(
    byId("conflict"),
    element(
      "span",
      {},
      `${doc.name} was changed elsewhere, and you have unsaved changes here. The one that you do not choose is kept as another version.`,
    ),
    button("Load the file", () => settleConflict(saved, false)),
    button("Keep mine", () => settleConflict(saved, true)),
  );
}

/** Returns whether the file now holds the text. @returns {Promise<boolean>} */
export function save() {
  finishTyping();
  return inTurn(async () => {
    const saving = work();
    const { isSaved } = await ask("save", saving);
    if (isSaved) {
      doc.base = saving.text;
      setVersion("");
      showConflict(null);
      announce("saved");
      sayItIsSaved();
    } else {
      showConflict((await ask("news", { name: doc.name })).saved);
      isSaveDue = true;
      notify("Not saved yet: first choose between the file and your changes.");
    }
    return isSaved;
  });
}

/** @param {News & {asked: typeof doc}} news */
function meetNews({ asked, saved = null, stamp, versions = [] }) {
  // An answer from before the last write says nothing of the folder as it is now.
  const isCurrent =
    asked.name === doc.name && asked.base === doc.base && asked.version === doc.version;
  if (!doc.name || !isCurrent || doc.isMoving) return;
  if (saved !== doc.base) commitTyping();
  const isRival = ![null, doc.base, doc.text].includes(saved) && doc.text !== doc.base;
  showConflict(isRival ? saved : null);
  if (saved !== doc.base && !isRival) {
    doc.base = saved;
    if (saved !== null) setText(saved);
    announce("saved");
  } else if (doc.stamp && stamp !== doc.stamp) {
    doc.stamp = "";
    announce("text");
    readForm();
  }
  // Another tab that showed this version has moved on, and taken the version's file along.
  if (doc.version && !versions.some(({ id }) => id === doc.version)) kept = "";
  announce("versions", versions);
  return keepNow();
}

export const sayItIsSaved = () => (byId("saved").textContent = "✓ Saved");

function showState() {
  byId("saved").textContent =
    doc.base === null ? "Not saved yet" : doc.text === doc.base ? "" : "Unsaved changes";
}

on("news", (news) => inTurn(() => meetNews(news)));
on("open", () => showConflict(null));
on("rest", () => inTurn(keepNow));
on("saved", () => inTurn(keepNow));
on("text", showState);
on("saved", showState);
byId("save").onclick = save;
// Work that the server has not kept is only in this page.
addEventListener("beforeunload", (event) => {
  finishTyping();
  if (doc.name && (isChanging() || (state() !== kept && doc.text !== doc.base)))
    event.preventDefault();
});
// A tab in the background may not have heard yet that its version was taken along.
addEventListener("pagehide", () => {
  if (doc.name && doc.version && state() === kept) sendLast("keep", work());
});
