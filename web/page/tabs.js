// Word between the tabs of one browser, which share their games.

const otherTabs = new BroadcastChannel("pbm");

/** Has this tab look at the store, as if another had changed it. */
export const lookAtStore = () => otherTabs.dispatchEvent(new Event("message"));

export const tellOtherTabs = () => otherTabs.postMessage("look");

/** @param {() => unknown} listener Called when another tab may have changed a game. */
export function watchOtherTabs(listener) {
  otherTabs.addEventListener("message", listener);
  // A tab that the browser has frozen hears nothing.
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
