// Starts the replay page with the film that it holds.
import { setUpCamera } from "./camera.js";
import { element, isTaken } from "./dom.js";
import { loadFilm, setUpReplay, steerReplay } from "./replay.js";
import { toggleMute } from "./sound.js";
import { addProps, lineOf, setBoard } from "./stage.js";

/** @import {Board, Film, Line, Props} from "./script.js" */

/** @type {{board: Board, film: Film, legend: Line[], props: Props}} */
const page = JSON.parse(element("film").textContent ?? "");

function muteOrUnmute() {
  element("mute").setAttribute("aria-pressed", String(toggleMute()));
}

setUpCamera();
setUpReplay();
setBoard(page.board);
addProps(page.props);
element("legend").append(...page.legend.map(lineOf));
loadFilm(page.film, 0);

element("mute").addEventListener("click", muteOrUnmute);
document.addEventListener("keydown", (event) => {
  if (isTaken(event)) return;
  if (event.key.toLowerCase() === "m") muteOrUnmute();
  else steerReplay(event);
});
