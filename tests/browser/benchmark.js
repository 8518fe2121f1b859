// The time from opening a link to a board that takes a tap.
// The peer is the replay of the same game, which only draws: it has no WebAssembly, and checks nothing.
import assert from "node:assert/strict";
import { join } from "node:path";

import { brake } from "./support/brake.js";
import { launch, setting, SIZES } from "./support/browser.js";
import { host } from "./support/host.js";
import { scratchFolder, Terminal } from "./support/terminal.js";
import { Visitor } from "./support/visitor.js";

const ROUNDS = 7;
const FACTOR = 4;

/** Runs in the page, and notes when the pieces have first been painted. */
function watchForBoard() {
  const painted = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("#pieces > *, #fixtures > *")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
  Object.assign(window, { painted });
}

const browser = await launch("chromium");
const hosted = await host(setting("PAGE"));

/** @type {(profile: import("puppeteer-core").BrowserContext, backup: string) => Promise<void>} */
async function restore(profile, backup) {
  const player = await Visitor.arrive(profile, SIZES.upright, hosted);
  await player.open();
  await player.press("Your player key");
  await player.chooseFile("Restore a backup", backup);
  await player.dialog("Restored");
  await player.page.close();
}

/** @type {(address: string, slowed: "nothing" | "page" | "browser", backup?: string) => Promise<number>} */
async function timeToBoard(address, slowed, backup) {
  const profile = await browser.createBrowserContext();
  if (backup) await restore(profile, backup);
  const page = await profile.newPage();
  await page.setViewport(SIZES.upright);
  await page.evaluateOnNewDocument(watchForBoard);
  // The new tab has to be done with its own start.
  await new Promise((resolve) => setTimeout(resolve, 500));
  if (slowed === "page") await page.emulateCPUThrottling(FACTOR);
  const release = slowed === "browser" ? brake(browser.process()?.pid ?? assert.fail(), FACTOR) : null;
  try {
    await new Promise((resolve) => setTimeout(resolve, 200));
    await page.goto(address);
    const time = await page.evaluate(() => Reflect.get(window, "painted"));
    const isPlayable = await page.$$eval("button", (all) => all.some((it) => it.textContent === "Confirm"));
    assert.equal(isPlayable, address.startsWith(hosted));
    return time;
  } finally {
    await release?.();
    await profile.close();
  }
}

/**
 * A message for the guest, with their backup if they have played already.
 * @type {(game: string, rounds: number) => {message: string, backup?: string}}
 */
function gameAfter(game, rounds) {
  const [creator, guest] = [new Terminal(), new Terminal()];
  let message = creator.invite(game);
  if (rounds === 0) return { message };
  for (let round = 0; round < rounds; round += 1) message = creator.answer(guest.answer(message));
  const backup = join(scratchFolder(), "backup.json");
  guest.run("backup", backup);
  return { message, backup };
}

const GAMES = {
  "Postal Draughtagons, an invitation": gameAfter("draughtagons2", 0),
  "Homebase, an invitation": gameAfter("homebase", 0),
  "Draughtagons, turn 102": gameAfter("draughtagons", 50),
};

console.log(`Milliseconds, the median of ${ROUNDS}, in ${await browser.version()}\n`);
console.log(
  "| Link | Full speed | Main thread slowed | Whole browser slowed | The replay, so slowed | Ratio |",
);
console.log("|---|---|---|---|---|---|");
for (const [name, { message, backup }] of Object.entries(GAMES)) {
  const replayFile = join(scratchFolder(), "replay.html");
  new Terminal().run("show", message, "--out", replayFile);
  const replay = await host(replayFile);
  const link = `${hosted}#${message}`;
  /** @type {number[][]} */
  const samples = [[], [], [], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    samples[0].push(await timeToBoard(link, "nothing", backup));
    samples[1].push(await timeToBoard(link, "page", backup));
    samples[2].push(await timeToBoard(link, "browser", backup));
    samples[3].push(await timeToBoard(replay, "browser"));
  }
  const medians = samples.map((times) => Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]));
  console.log(`| ${name} | ${medians.join(" | ")} | ${(medians[2] / medians[3]).toFixed(1)} |`);
}
await browser.close();
