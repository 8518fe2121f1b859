// The form for a new game. The engine says which choices there are.
import { element, make } from "../../src/render/page/dom.js";
import { ask } from "./engine.js";
import { icon } from "./icons.js";
import { addRoute, goHome } from "./routes.js";
import { openRules } from "./rules.js";
import { sitDown } from "./table.js";
import { button, capitalised, picture, redraw, showScreen } from "./widgets.js";

/** @import {Form, Term} from "./protocol.js" */

/** @type {Record<string, string>} The command line's words, for those who have never seen it. */
const PLAINER = { hotseat: "at one device", solo: "alone", "timed solo": "against the clock" };

/** @type {(term: Term, choose: (value: string) => void) => HTMLElement} */
function termField({ name, value, choices, bounds }, choose) {
  if (bounds) {
    const [min, max] = bounds;
    const field = make("input", { type: "number", inputmode: "numeric", min, max, value, "data-name": name });
    field.addEventListener("input", () => field.validity.valid && field.value && choose(field.value));
    return make(
      "label",
      { class: "number" },
      make("b", {}, capitalised(name)),
      field,
      make("small", {}, `${min} to ${max}`),
    );
  }
  const options = choices.map((choice) =>
    button(capitalised(PLAINER[choice] ?? choice), () => choose(choice), {
      "aria-pressed": String(choice === value),
      "data-name": `${name}: ${choice}`,
    }),
  );
  return make(
    "fieldset",
    {},
    make("legend", {}, capitalised(name)),
    make("div", { class: "choices" }, ...options),
  );
}

async function startGame() {
  const fields = [...element("setup").querySelectorAll("input")];
  const game = fields.every((field) => field.reportValidity()) && (await ask("start", {}));
  if (game) sitDown(game);
}

/** @type {(form: Form, game: string) => void} */
function showSetup({ title, brief, about, picture: svg, terms }, game) {
  const fields = terms.map((term, row) =>
    termField(term, async (value) => {
      const form = await ask("set_term", { row, value });
      // A number that is being typed must keep its field.
      if (term.bounds) element("sample").replaceChildren(picture(form.picture));
      else showSetup(form, game);
    }),
  );
  const scrolled = document.getElementById("terms")?.scrollTop ?? 0;
  redraw(element("setup"), [
    make(
      "header",
      { class: "bar" },
      button(icon("earlier"), goHome, { class: "quiet", "aria-label": "Your games" }),
      make("h1", {}, title),
      button("Rules", () => openRules(game, title, brief), { class: "quiet" }),
    ),
    make("div", { id: "sample" }, picture(svg)),
    make(
      "div",
      { id: "terms" },
      fields[0],
      make("p", { role: "status" }, about),
      ...fields.slice(1),
      make("p", {}, brief),
    ),
    make("footer", {}, button("Start", startGame, { class: "primary", "data-name": "start" })),
  ]);
  element("terms").scrollTop = scrolled;
  showScreen("setup", `${title}: new game`);
}

addRoute("new", async (game) => showSetup(await ask("choose_game", { game }), game));
