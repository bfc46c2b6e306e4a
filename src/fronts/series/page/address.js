// The view lives in the page's address, so that Back and a reload bring it back.

export const viewInAddress = () => new URLSearchParams(location.hash.slice(1));

/** An empty value is left out. @param {Record<string, string>} changes */
function addressWith(changes) {
  const view = viewInAddress();
  for (const [name, value] of Object.entries(changes)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  return `#${view}`;
}

/** @param {Record<string, string>} changes */
export const changeAddress = (changes) =>
  history.replaceState(history.state, "", addressWith(changes));

/** Makes a step that Back takes back. @param {Record<string, string>} changes */
export const pushAddress = (changes) =>
  history.pushState({ isOwnStep: true }, "", addressWith(changes));
