// The replay of the game on the table, with the replay page's own controls.
import { showBanner } from "../../src/render/page/banner.js";
import { element, setText } from "../../src/render/page/dom.js";
import { loadFilm, unloadFilm } from "../../src/render/page/replay.js";
import { ask } from "./engine.js";
import { clearHighlights } from "./highlights.js";
import { lookAgain, setScenery } from "./table.js";
import { dialog } from "./widgets.js";

export const isInHistory = () => !element("controls").hidden;

/** @param {boolean} on */
export function setHistory(on) {
  if (!on) unloadFilm();
  element("table").classList.toggle("history", on);
  element("controls").hidden = !on;
  element("turns").hidden = !on;
  element("leave").setAttribute("aria-label", on ? "Back to the game" : "Your games");
  element("leave").removeAttribute("title");
}

export async function openHistory() {
  setHistory(true);
  dialog().close();
  await ask("hidden", {});
  const { json, ...scenery } = await ask("film", {});
  if (!isInHistory()) return;
  setScenery(scenery);
  clearHighlights();
  showBanner(null);
  setText(element("seat"), "History and replay");
  const film = JSON.parse(json);
  loadFilm(film, film.turns.length);
  element("play").focus();
}

export function closeHistory() {
  setHistory(false);
  element("window").focus();
  return lookAgain();
}
