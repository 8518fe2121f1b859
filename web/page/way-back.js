// From trying out moves, or choosing one for a take-back, every way back leads to the game and not past it.
import { element } from "../../src/render/page/dom.js";
import { addCover, noteCover } from "./back.js";
import { ask } from "./engine.js";
import { goHome } from "./routes.js";
import { isBoardLent, onScreen, returnBoard, shownGame, showWhenAnswered } from "./table.js";

const isAwayFromPlay = () => (shownGame()?.screen.activity ?? "play") !== "play";

function returnToPlay() {
  const { question, activity } = shownGame()?.screen ?? {};
  const input = question ? "cancel" : activity === "trying" ? "try" : "take_back";
  return showWhenAnswered(ask("input", { input, press: { at: performance.now(), held: false } }));
}

addCover({ isOpen: isAwayFromPlay, close: returnToPlay });
element("leave").addEventListener("click", () => {
  if (isBoardLent()) return returnBoard();
  return isAwayFromPlay() ? returnToPlay() : goHome();
});
onScreen(() => {
  element("leave").ariaLabel = isAwayFromPlay() ? "Back to the game" : "Your games";
  if (isAwayFromPlay()) noteCover();
});
