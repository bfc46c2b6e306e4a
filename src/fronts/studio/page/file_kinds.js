// The files that people bring, and choosing one.

import { element } from "./dom.js";
import { upload } from "./server.js";

/** Their endings, as a file input takes them. @type {Record<string, string>} */
export const fileKinds = {
  photo: ".jpg,.jpeg,.png,.heic,.heif,.hif,.avif,.webp,.tif,.tiff",
  svg: ".svg",
  model: ".stl,.obj",
  map: ".asc,.hgt,.tif,.tiff,.png",
  route: ".gpx",
  font: ".ttf,.otf,.svg",
  list: ".csv,.tsv,.txt",
  config: ".toml",
};

/** @param {string} name */
export const kindOfFile = (name) =>
  Object.keys(fileKinds).find((kind) =>
    fileKinds[kind].split(",").some((ending) => name.toLowerCase().endsWith(ending)),
  ) ?? "";

/** Resolves to the name of a file that the person has added to the folder, if ever. @param {string} accept @returns {Promise<string | null>} */
export function pickFile(accept) {
  document.getElementById("picker")?.remove();
  const picker = element("input", {
    type: "file",
    id: "picker",
    className: "unseen",
    tabIndex: -1,
    accept,
  });
  (document.querySelector("dialog[open]") ?? document.body).append(picker);
  return new Promise((resolve) => {
    picker.onchange = () => resolve(picker.files?.length ? upload(picker.files[0]) : null);

    picker.click();
  });
}
