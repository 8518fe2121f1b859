// Starts the page. Each feature is a module that adds its own routes and listeners when it is imported.
import { element, make, setText } from "../../src/render/page/dom.js";
import { listenForBack } from "./back.js";
import { joinChat } from "./chat.js";
import { engineCrash, Refusal } from "./engine.js";
import { recallNaming } from "./names.js";
import { followAddress } from "./routes.js";
import { learnSafety } from "./safety.js";
import { bringSeatButton } from "./seat-arrival.js";
import { dialog, openDialog, showScreen } from "./widgets.js";

import "./home.js";
import "./keys.js";
import "./menu.js";
import "./notes.js";
import "./pointer.js";
import "./review.js";
import "./setup.js";

/** @param {string} reason */
function reportCrash(reason) {
  dialog().close();
  showScreen("loading", "pbm");
  const advice =
    "Reload the page: every move that you confirmed is kept. If it never starts, this browser is too old, or has WebAssembly turned off.";
  setText(element("progress"), `pbm has stopped (${reason}). ${advice}`);
}

/** Whatever the player set going, a refusal of it ends here, and is shown in the engine's words. */
addEventListener("unhandledrejection", (event) => {
  const refusal = event.reason;
  if (!(refusal instanceof Refusal)) return;
  event.preventDefault();
  const words = make("p", { id: "refusal", "data-kind": refusal.kind }, refusal.message);
  const lacksSeat = refusal.kind === "key-missing" || refusal.kind === "not-your-seat";
  openDialog("That did not work", words, lacksSeat && bringSeatButton());
});

engineCrash.then(reportCrash);
listenForBack(followAddress);
Promise.all([learnSafety(), recallNaming(), joinChat()]).then(followAddress);
