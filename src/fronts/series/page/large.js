// One drawing over the whole window, and an animation's frames in turn.

import { changeAddress, pushAddress, viewInAddress } from "./address.js";
import { onPicks, picks, toggleStar } from "./picks.js";
import { drawings, fileOf, find, loadPicture, series, showLabel, showStar } from "./series.js";

/** @import {Drawing} from "./series.js" */

/** @type {HTMLDialogElement} */
export const large = find("#large");
const largeEnding = [".png", ".svg"].find((ending) => series.extensions.includes(ending)) ?? ".jpg";

/** What the arrows move through, and the one that is shown. */
export const enlarged = { among: drawings, drawing: drawings[0] };
/** Stands for the run of frames that is playing. @type {symbol | null} */
let playing = null;

/** A picture of its own, since one that is given a new file shows its old one meanwhile. @param {Drawing} drawing */
function largePicture(drawing) {
  const image = loadPicture(new Image(), drawing, largeEnding);
  image.style.backgroundImage = `url("${fileOf(drawing, ".jpg")}")`;
  image.onload = () => (image.style.backgroundImage = "");
  return image;
}

function showLargeStar() {
  if (large.open)
    showStar(find(".star", large), enlarged.drawing, picks.list.indexOf(enlarged.drawing) + 1);
}

/** @param {Drawing} drawing */
function showLarge(drawing, image = largePicture(drawing)) {
  enlarged.drawing = drawing;
  large.style.setProperty("--shape", String(series.variants[drawing.variant].shape));
  find("img", large).replaceWith(image);
  showLabel(large, drawing);
  const links = series.extensions
    .filter((ending) => ending !== ".jpg")
    .map((ending) =>
      Object.assign(document.createElement("a"), {
        href: fileOf(drawing, ending),
        textContent: ending.slice(1),
      }),
    );
  find("#files").replaceChildren(...links);
  if (!large.open) large.showModal();
  showLargeStar();
}

function stopPlaying() {
  playing = null;
  find("#play").textContent = "Play";
}

/** Loops through the frames of the simulation that is shown. */
export async function play() {
  const run = (playing = Symbol());
  find("#play").textContent = "Stop";
  const { seed, variant } = enlarged.drawing;
  const frames = drawings.filter((own) => own.seed === seed && own.variant === variant);
  frames.sort((a, b) => a.frame - b.frame);
  while (playing === run) {
    const next = frames[(frames.indexOf(enlarged.drawing) + 1) % frames.length];
    const image = largePicture(next);
    const pause = new Promise((done) => setTimeout(done, 1000 / find("#rate").value));
    await Promise.allSettled([image.decode(), pause]);
    if (playing === run && large.open) showLarge(next, image);
    else if (playing === run) stopPlaying();
  }
}

/** @param {Drawing} drawing @param {Drawing[]} among */
export function enlarge(drawing, among) {
  enlarged.among = among;
  pushAddress({ large: drawing.name });
  showLarge(drawing);
}

/** @param {number} step */
function moveLarge(step) {
  stopPlaying();
  showLarge(enlarged.among[enlarged.among.indexOf(enlarged.drawing) + step] ?? enlarged.drawing);
  changeAddress({ large: enlarged.drawing.name });
}

/** Opens or closes the view, as the address says. @param {Drawing[]} shown on the wall */
export function followAddress(shown) {
  const name = viewInAddress().get("large");
  const drawing = drawings.find((own) => own.name === name);
  if (!drawing) {
    stopPlaying(); // the close event comes late, and the next frame would open the view again
    return large.close();
  }
  enlarged.among = shown.includes(drawing) ? shown : drawings;
  showLarge(drawing);
}

find("#previous").onclick = () => moveLarge(-1);
find("#next").onclick = () => moveLarge(1);
find("#play").onclick = () => (playing ? moveLarge(0) : play());
find("#play").hidden = find("#rate").hidden = !series.hasFrames;
find("#close").onclick = () => large.close();
find(".star", large).onclick = () => toggleStar(enlarged.drawing);
onPicks(showLargeStar);
large.addEventListener("close", () => {
  if (large.open) return; // the event comes late, and another drawing has been opened since
  stopPlaying();
  if (!viewInAddress().has("large")) return;
  if (history.state?.isOwnStep) history.back();
  else changeAddress({ large: "" });
});
document.addEventListener("keydown", (event) => {
  const button = { arrowleft: "#previous", arrowright: "#next", s: ".star" }[
    event.key.toLowerCase()
  ];
  if (!large.open || !button || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  find(button, large).click();
});
