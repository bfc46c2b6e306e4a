// Saving, keeping unsaved work, and meeting changes that another editor has made.

import { announce, doc, inTurn, on, readForm, setText, source } from "./doc.js";
import { askPerson, byId, element } from "./dom.js";
import { ask } from "./server.js";

/** The text and the base that the server has kept. */
let kept = "";
let isAsking = false;
/** A version on the disk that the person chose not to decide on yet. @type {string | null} */
let putOff = null;

const state = () => JSON.stringify([doc.name, doc.text, doc.base]);

function showState() {
  byId("saved").textContent = doc.text === doc.base ? "" : "Unsaved changes";
}

export const keep = () =>
  inTurn(async () => {
    const now = state();
    if (!doc.name || now === kept) return;
    await ask("keep", { ...source(), base: doc.base });
    kept = now;
  });

/** Returns whether the text here was chosen. @param {string} saved */
async function settleConflict(saved) {
  const [theirs, mine] = ["Load the file", "Keep mine"];
  isAsking = true;
  const answer = await askPerson(
    `${doc.name} was changed elsewhere`,
    [
      element(
        "p",
        {},
        "You have unsaved changes here too. If you load the file, Undo brings yours back. If you keep yours, saving replaces the file.",
      ),
    ],
    [theirs, mine],
  );
  isAsking = false;
  putOff = saved;
  if (answer) doc.base = saved;
  if (answer === theirs) setText(saved);
  announce("saved");
  return answer === mine;
}

/** Returns whether the file now holds the text. @returns {Promise<boolean>} */
export async function save() {
  const isSaved = await inTurn(async () => {
    const saving = source();
    const reply = await ask("save", { ...saving, base: doc.base });
    if (reply.isSaved) doc.base = saving.text;
    return reply.isSaved;
  });
  announce("saved");
  if (isSaved || isAsking) return isSaved;
  return (await settleConflict((await ask("news", { name: doc.name })).saved)) && save();
}

on("news", (/** @type {News & {name: string, base: string | null}} */ news) => {
  if (!doc.name) return;
  // An answer from before a save says nothing of the file as it is now.
  if (news.name !== doc.name || news.base !== doc.base || doc.isMoving || isAsking) return;
  const saved = news.saved ?? null;
  if (saved === doc.base) {
    if (doc.stamp && news.stamp !== doc.stamp) {
      doc.stamp = "";
      announce("text");
      readForm();
    }
  } else if (saved === null || saved === doc.text || doc.text === doc.base) {
    doc.base = saved;
    if (saved !== null) setText(saved);
    announce("saved");
  } else if (saved !== putOff) {
    settleConflict(saved);
  }
  keep();
});
on("open", () => (kept = state()));
on("rest", keep);
on("saved", keep);
on("text", showState);
on("saved", showState);
byId("save").onclick = save;
// Work that a lost server could not keep is only in this page.
window.addEventListener("beforeunload", (event) => {
  if (doc.name && state() !== kept && !byId("lost").hidden) event.preventDefault();
});
