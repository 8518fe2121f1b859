// The Back button closes what covers a screen, such as a dialog, before it leaves that screen.
//
// A cover gets an entry of its own in the browser's history. To take an entry out is asynchronous, and would race
// with the next address. So one whose cover was closed some other way stays, until it is used again or stepped over.

/** @typedef {{isOpen: () => boolean, close: () => unknown}} Cover */

/** @type {Cover[]} The uppermost first. */
const covers = [];
/** @type {string | null} The address, while the entry in use is a cover's. */
let coveredAddress = history.state === "cover" ? location.href : null;

/** @param {Cover} cover It lies under those that were added before. Call `noteCover` whenever it opens. */
export function addCover(cover) {
  covers.push(cover);
}

export function noteCover() {
  if (coveredAddress !== null) return;
  history.replaceState("covered", "");
  history.pushState("cover", "");
  coveredAddress = location.href;
}

/** @param {string} fragment The address of another screen, from which Back leads to this one. */
export function pushAddress(fragment) {
  history[coveredAddress === null ? "pushState" : "replaceState"](null, "", `#${fragment}`);
  coveredAddress = null;
}

/** @param {string} fragment A new address for the same screen. */
export function replaceAddress(fragment) {
  history.replaceState(history.state, "", `#${fragment}`);
  coveredAddress &&= location.href;
}

/** @param {() => unknown} follow Called when the browser has gone to another screen's address. */
export function listenForBack(follow) {
  addEventListener("popstate", ({ state }) => {
    const left = coveredAddress;
    coveredAddress = state === "cover" ? location.href : null;
    if (left === null || state !== "covered") return follow();
    history.replaceState(null, "", left);
    const [upper, lower] = covers.filter((cover) => cover.isOpen());
    if (upper) upper.close();
    else history.back();
    if (lower) noteCover();
  });
}
