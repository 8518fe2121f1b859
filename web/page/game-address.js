// The address of the game on the table.
import { replaceAddress } from "./back.js";
import { ask } from "./engine.js";
import { addRoute } from "./routes.js";
import { settings } from "./storage.js";
import { onFacts, sitDown } from "./table.js";

// A stored game is named by its id, since it may move on in another tab. Any other has to be in the address.
onFacts(({ id, text, is_stored, is_timed, is_shut_out }) => {
  if (is_timed) settings.set(`timed ${id}`, true);
  replaceAddress(is_stored && !is_shut_out ? `game=${id}` : text);
});

addRoute("game", async (id) =>
  sitDown(await ask("resume", { id, is_timed: await settings.has(`timed ${id}`) })),
);
