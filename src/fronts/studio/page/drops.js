// Files that are dropped on the page, or chosen on the start screen.

import { add, additionsOfFiles } from "./adding.js";
import { doc, isOfAnSvg } from "./doc.js";
import { askPerson, byId, element, inputById, notify } from "./dom.js";
import { fileKinds, kindOfFile } from "./file_kinds.js";
import { openGuestList } from "./make.js";
import { ServerFault, ask, upload } from "./server.js";
import { goTo, showStart } from "./start.js";
import { faultInWords } from "./words.js";

/** The names that they got in the folder. One that cannot be read does not stop the others. @param {File[]} files */
async function uploadAll(files) {
  const names = [];
  const faults = [];
  for (const file of files) {
    try {
      names.push(await upload(file));
    } catch (error) {
      if (!(error instanceof ServerFault)) throw error;
      faults.push(`${file.name} was not taken: ${faultInWords(error.fault, file.name)}.`);
    }
  }
  if (faults.length > 0) notify(faults.join(" "));
  return names;
}

/** @param {string[]} names */
async function openEach(names) {
  if (names.length === 1) return goTo({ name: names[0] });
  for (const name of names) await ask("open", { name });
  if (doc.name) location.hash = "";
  else await showStart();
}

/** @param {File[]} files */
async function take(files) {
  const parts = files.filter(({ name }) => additionsOfFiles[kindOfFile(name)]);
  const answers = ["Cancel", "Open apart", "Add to this picture"];
  const body = [element("p", {}, parts.map(({ name }) => name).join(", "))];
  const answer =
    doc.name && !isOfAnSvg() && parts.length > 0
      ? await askPerson("Add, or open?", body, answers)
      : answers[1];
  if (!answers.slice(1).includes(answer)) return;
  const names = await uploadAll(files);
  const pictures = names.filter((name) => !["font", "list"].includes(kindOfFile(name)));
  const list = names.find((name) => kindOfFile(name) === "list");
  if (answer === answers[2]) {
    // A route lies on its map, so the map comes first.
    for (const name of pictures.sort(
      (a, b) => Number(kindOfFile(a) === "route") - Number(kindOfFile(b) === "route"),
    ))
      await add(additionsOfFiles[kindOfFile(name)]?.(name));
  } else if (pictures.length > 0) {
    return openEach(pictures);
  }
  if (list && doc.name && !isOfAnSvg()) openGuestList(list);
  else if (names.length > pictures.length)
    notify("It is in the folder now. Choose a font under Font, and a list under Make.");
}

const chooser = inputById("upload");
chooser.accept = Object.values(fileKinds).join();
chooser.onchange = () => take([...(chooser.files ?? [])]).finally(() => (chooser.value = ""));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").classList.add("over");
});
addEventListener("dragleave", () => byId("drop").classList.remove("over"));
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  byId("drop").classList.remove("over");
  take([...event.dataTransfer.files]);
});
