// Starts the page.
import { element, make, setText } from "../../src/render/page/dom.js";
import { learnSafety, restoreButton } from "./backup.js";
import { Refusal, startWorker } from "./engine.js";
import { showHome } from "./home.js";
import { recallSound } from "./menu.js";
import { listenForMessages } from "./messages.js";
import { followAddress } from "./routes.js";
import { catchUp, setUpTable, watchOtherTabs } from "./table.js";
import { dialog, openDialog, showScreen } from "./widgets.js";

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
  openDialog("That did not work", words, refusal.kind === "key-missing" && restoreButton());
});

startWorker(reportCrash);
setUpTable();
listenForMessages();
watchOtherTabs(() => (element("home").hidden ? catchUp() : showHome()));
addEventListener("popstate", followAddress);
dialog().addEventListener("click", (event) => event.target === dialog() && dialog().close());
recallSound();
learnSafety().then(followAddress);
