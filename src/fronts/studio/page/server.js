// Requests to the server.

/** Tells the server which page's work a newer request replaces. */
const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
/** Keeps a studio for another folder from taking this page's work. */
const place = /** @type {Record<string, string>} */ ({});

export class ServerFault extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** The server is gone, or is another one than this page was opened for. */
export class ServerLost extends Error {}

/** The server has too much slow work under way. */
class ServerBusy extends Error {}

/**
 * @param {string} path @param {BodyInit} body @param {Record<string, string>} more  of the query
 * @returns {Promise<Response | null>} null if it was cancelled
 */
async function post(path, body, more = {}) {
  const address = `${path}?${new URLSearchParams({ ...place, ...more })}`;
  const headers = { "Content-Type": "application/octet-stream" };
  const response = await fetch(address, { method: "POST", body, headers }).catch(() => null);
  if (!response)
    throw new ServerLost(
      "The studio's server does not answer. Start inkfield studio again, and this page will carry on.",
    );
  if (response.status === 403)
    throw new ServerLost(
      "The studio was started again. Open the address that it printed, and this page will carry on too.",
    );
  if (response.status === 409)
    throw new ServerLost(
      "The studio was started again in another folder. Start it in this page's folder, and this page will carry on.",
    );
  if (response.status === 503) throw new ServerBusy();
  if (response.status === 413)
    throw new ServerFault({ message: "That is too large for the studio." });
  if (!response.ok) throw new ServerFault(await response.json());
  return response.status === 204 ? null : response;
}

/** The latest request of each kind. @type {Map<string, object>} */
const latest = new Map();

/**
 * A busy server is asked again, until a newer request of the same kind takes this one's place.
 * @param {string} name @param {Record<string, any>} request
 */
async function send(name, request) {
  const kind = [
    name,
    request.action,
    request.slot,
    ...["view", "style", "isPhoto", "isOverLimit", "isForFigures"].map((key) => key in request),
  ].join();
  latest.set(kind, request);
  do {
    try {
      return await post(`api/${name}`, JSON.stringify({ tab, ...request }));
    } catch (error) {
      if (!(error instanceof ServerBusy)) throw error;
    }
    const waitMs = (document.hidden ? 2000 : 100) * (1 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  } while (latest.get(kind) === request);
  return null;
}

/** @param {string} name @param {object} request @returns {Promise<any>} */
export const ask = async (name, request = {}) => (await send(name, request))?.json();

/** @param {string} name @param {object} request */
export const askBlob = async (name, request) => (await send(name, request))?.blob();

/** Sends a request that outlives the page. @param {string} name @param {object} request */
export const sendLast = (name, request) =>
  navigator.sendBeacon(`api/${name}?${new URLSearchParams(place)}`, JSON.stringify(request));

/** Reads a drawing as `packet_of` writes it. @param {string} name @param {object} request */
export async function askPicture(name, request) {
  const bytes = await (await send(name, request))?.arrayBuffer();
  if (!bytes) return null;
  const headerSize = new Uint32Array(bytes, 0, 1)[0];
  /** @type {Picture} */
  const picture = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, headerSize)));
  let offset = 4 + headerSize;
  for (const layer of picture.layers) {
    layer.numbers = new Float32Array(bytes, offset, layer.floats);
    offset += layer.numbers.byteLength;
  }
  if (offset < bytes.byteLength)
    picture.image = await createImageBitmap(new Blob([bytes.slice(offset)]));
  return picture;
}

/** @type {Catalogue} */
export const catalogue = await ask("start");
place.folder = catalogue.folder;

/** Copies a file into the folder. @param {File} file @returns {Promise<string>} its name there */
export async function upload(file) {
  if (file.size > catalogue.uploadBytes) {
    const message = `${file.name} is over the limit of ${catalogue.uploadBytes >> 20} MiB; name it on the command line instead.`;
    throw new ServerFault({ message });
  }
  const response = await post("upload", file, { name: file.name });
  return (await response?.json())?.name;
}

/** Shows a thumbnail, unless it is cancelled or fails. @param {HTMLImageElement} image @param {object} request */
export async function loadThumbnail(image, request) {
  const png = await askBlob("thumbnail", request).catch(() => null);
  if (!png) return false;
  image.onload = () => URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(png);
  return true;
}
