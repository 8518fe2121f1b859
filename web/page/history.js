// The replay of the game on the table, with the replay page's own controls.
import { element, setText } from "../../src/render/page/dom.js";
import { loadFilm, setUpReplay, unloadFilm } from "../../src/render/page/replay.js";
import { ask } from "./engine.js";
import { lendBoard, setScenery } from "./table.js";

export const isInHistory = () => !element("controls").hidden;

/** @param {boolean} on */
function setHistory(on) {
  if (!on) unloadFilm();
  element("table").classList.toggle("history", on);
  element("controls").hidden = !on;
  element("turns").hidden = !on;
}

/** @param {number} [turn] Where to start, if not at the end. */
export async function openHistory(turn) {
  lendBoard(() => setHistory(false));
  setHistory(true);
  const { json, scenery } = await ask("film", {});
  if (!isInHistory()) return;
  setScenery(scenery);
  setText(element("seat"), "History and replay");
  const film = JSON.parse(json);
  loadFilm(film, turn ?? film.turns.length);
  element("play").focus();
}

setUpReplay();
setHistory(false);
