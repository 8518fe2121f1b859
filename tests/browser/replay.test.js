// Plays the pages that examples/pictures.rs wrote to the folder in PAGES, by their buttons and keys alone.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  assertBoardHasMostOfTheScreen,
  boxOf,
  inspect,
  isShown,
  launch,
  prefer,
  recorded,
  setting,
  SIZES,
  textOf,
  watchedTab,
} from "./support/browser.js";
import { listen } from "./support/probes.js";

/** @import {KeyInput, Page} from "puppeteer-core" */
/** @import {Turn} from "../../src/render/page/script.js" */

const PAGES = setting("PAGES");
/** The actions that each game's replay must animate. */
const GAMES = {
  draughtagons: ["step", "jump", "remove"],
  windmills: ["appear", "jump", "remove"],
  astrologic: ["turn", "fall"],
  oflameron: ["slide", "fall"],
  homebase: ["step", "combat", "appear"],
};

const browser = await launch("chromium");
after(() => browser.close());

/**
 * A test of one page, which also fails if the page reports an error or asks for anything but itself.
 * @param {string} name
 * @param {string} title
 * @param {(page: Page, turns: Turn[]) => Promise<void>} body
 */
function onPage(name, title, body) {
  test(`${name}: ${title}`, async (context) => {
    const { page, faults } = await watchedTab(browser, SIZES.desk);
    context.after(() => page.close());
    await page.goto(pathToFileURL(join(PAGES, `${name}.html`)).href);
    await page.evaluate(listen);
    await body(page, JSON.parse(await textOf(page, "#film")).film.turns);
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, ...keys: KeyInput[]) => Promise<void>} */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page, turns: number) => Promise<void>} */
function scrubTo(page, turns) {
  const slide = (/** @type {HTMLInputElement} */ slider, /** @type {number} */ value) => {
    slider.valueAsNumber = value;
    slider.dispatchEvent(new Event("input"));
  };
  return page.$eval("input#scrub", slide, turns);
}

/** @type {(page: Page) => Promise<number>} */
const positionOf = (page) => page.$eval("input#scrub", (slider) => slider.valueAsNumber);
/** @type {(turns: Turn[], kind: string) => number} */
const firstWith = (turns, kind) =>
  turns.findIndex((turn) => turn.beats.some(([action]) => action.is === kind));

/**
 * Steps through one turn, and waits until it is over. Its marks come while new pieces are still fading in.
 * @param {Page} page
 */
async function stepOnce(page) {
  await press(page, "ArrowRight");
  await page.waitForFunction(
    () => document.querySelector("#marks > g") && !document.querySelector("#moving > *"),
  );
}

/**
 * All that stands on the board or beside it, in no particular order.
 * @param {Page} page
 */
function boardOf(page) {
  return page.$$eval("#marks > *, #fixtures > *, #pieces > *, #moving > *, #panels", (nodes) =>
    nodes.map((node) => node.outerHTML).sort(),
  );
}

/**
 * Pauses the replay in the middle of the next fight.
 * @param {Page} page
 */
function pauseInFight(page) {
  return page.evaluate(() => {
    const play = /** @type {HTMLElement} */ (document.getElementById("play"));
    play.click();
    return new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".fighting")) return;
        observer.disconnect();
        resolve(play.click());
      }).observe(document.body, { childList: true, subtree: true });
    });
  });
}

/** Runs in the page: whether both fighters are in the window and clear of the dice, which show all their text. */
function fightIsInView() {
  const [view, dice] = ["window", "dice"].map((id) => document.getElementById(id)?.getBoundingClientRect());
  const fighters = [...document.querySelectorAll(".fighting")].map((node) => node.getBoundingClientRect());
  const isClipped = [...document.querySelectorAll("#dice p")].some(
    (sum) => sum.scrollWidth > sum.clientWidth,
  );
  if (!view || !dice || fighters.length !== 2 || isClipped) return false;
  const across = [dice, ...fighters].every(({ left, right }) => left >= view.left && right <= view.right);
  return across && fighters.every(({ top, bottom }) => top >= view.top && bottom <= dice.top);
}

for (const [game, kinds] of Object.entries(GAMES)) {
  onPage(game, "each action is animated, and ends where scrubbing does", async (page, turns) => {
    await press(page, "s", "s");
    assert.equal(await textOf(page, "#speed"), "4×");
    for (const kind of kinds) {
      const index = firstWith(turns, kind);
      assert.notEqual(index, -1, `the game has no ${kind}`);
      await scrubTo(page, index);
      const before = await boardOf(page);
      const moved = await recorded(page, "moved");
      await stepOnce(page);
      const animated = await boardOf(page);
      assert.notDeepEqual(animated, before);
      assert.notEqual(await recorded(page, "moved"), moved, `nothing moved for ${kind}`);
      await press(page, "Home");
      await scrubTo(page, index + 1);
      assert.deepEqual(await boardOf(page), animated);
    }
  });

  onPage(game, "the result comes only at the end, in a large banner that stays", async (page, turns) => {
    assert.equal((await page.$$("#turns li")).length, turns.length + 1);
    await scrubTo(page, turns.length - 2);
    assert.match(await textOf(page, "#position"), new RegExp(`^Turn ${turns.length - 1}: `));
    assert.doesNotMatch(await textOf(page, "main"), /wins|Draw/);
    await press(page, "s", "s");
    await page.click("#play");
    await page.waitForSelector("#banner", { visible: true });
    await page.click("#next");
    await page.click("#window");
    assert.match(await textOf(page, "#headline"), /wins|Draw/);
    assert.ok((await page.$eval("#headline", (node) => parseFloat(getComputedStyle(node).fontSize))) >= 48);
    assert.ok(await isShown(page, "#banner"));
    assert.equal(await textOf(page, "#play"), "Play");
  });
}

for (const game of ["draughtagons", "homebase"]) {
  onPage(game, "it suits every size, light and dark", async (page) => {
    for (const size of [...Object.values(SIZES), { ...SIZES.sideways, width: 740, height: 360 }]) {
      await page.setViewport(size);
      await scrubTo(page, 9);
      await assertBoardHasMostOfTheScreen(page);
      await inspect(page, `replay-${game}`);
    }
    await page.click("#explain");
    await inspect(page, `replay-${game}-legend`);
    assert.match(await textOf(page, "#legend"), /moved from here[^]*moved to here[^]*taken here/);
  });
}

onPage("windmills", "buttons, keys and the list all move through the game", async (page, turns) => {
  const end = turns.length;
  /** @type {[string, KeyInput, number][]} */
  const controls = [
    ["#last", "End", end],
    ["#back", "ArrowLeft", end - 1],
    ["#first", "Home", 0],
    ["#back", "ArrowLeft", 0],
    ["#next", "ArrowRight", 1],
  ];
  for (const [button, , expected] of controls) {
    await page.click(button);
    assert.equal(await positionOf(page), expected, button);
  }
  for (const [, key, expected] of controls) {
    await press(page, key);
    assert.equal(await positionOf(page), expected, key);
  }
  await page.click("#turns li:nth-child(8) button", { count: 2 });
  assert.equal(await positionOf(page), 7);
  assert.equal(await textOf(page, "#turns [aria-current]"), [turns[6].heading, ...turns[6].notes].join("\n"));
  await press(page, "ArrowUp", "ArrowUp");
  assert.match(await textOf(page, ":focus"), /^5\. /);

  await page.focus("#last");
  await press(page, " ");
  assert.equal(await positionOf(page), end, "Space works the button that has the focus");
});

onPage("astrologic", "a pause freezes a turn, and a jump leaves nothing of it", async (page) => {
  const start = await boardOf(page);
  await page.$eval("button#play", async (button) => {
    button.click();
    await new Promise((resolve) => setTimeout(resolve));
    button.click();
  });
  assert.equal(await page.evaluate(() => document.getAnimations().at(-1)?.playState), "paused");
  await press(page, " ");
  await page.waitForSelector("#turns li:nth-child(n + 3) [aria-current]");
  await press(page, "Home");
  assert.deepEqual(await boardOf(page), start);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});

onPage("homebase", "the map has tiles of 40 pixels, and moves by keys and by dragging", async (page) => {
  const base = () => boxOf(page, '#fixtures [aria-label="red-base"] rect');
  await page.setViewport({ width: 360, height: 640 });
  await page.focus("#window");
  const start = await base();
  assert.ok(start.width >= 0.96 * 40 - 0.1, "a base covers 96% of its tile");
  await press(page, "ArrowRight", "ArrowDown");
  const scrolled = await base();
  assert.ok(scrolled.left < start.left && scrolled.top < start.top);
  assert.equal(await positionOf(page), 0);
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(150, 200);
  await page.mouse.up();
  assert.equal(Math.round((await base()).left - scrolled.left), 50);
  await press(page, "+");
  assert.ok((await base()).width > start.width);
  await press(page, "-", "-", "-");
  assert.ok((await base()).width < start.width);
  await press(page, "0");
  assert.ok((await boxOf(page, "#board")).width <= 360.5);
});

onPage("homebase", "a fight stays in view with its dice, which then go", async (page, turns) => {
  const index = firstWith(turns, "combat");
  const fight = turns[index].beats.map(([action]) => action).find((action) => action.is === "combat");
  const { values, throws } = fight ?? assert.fail();
  await page.setViewport({ width: 844, height: 390 });
  await press(page, "s", "s");
  await scrubTo(page, index);
  await pauseInFight(page);
  assert.ok(await page.evaluate(fightIsInView), "the map keeps up at four times the speed");
  await page.setViewport({ width: 360, height: 640 });
  await page.waitForFunction(fightIsInView);

  const pips = await page.$$eval(".die", (dice) => dice.map((die) => die.querySelectorAll(".pip").length));
  assert.deepEqual(pips, throws[0]);
  const totals = await page.$$eval("#dice b", (sums) => sums.map((sum) => Number(sum.textContent)));
  assert.deepEqual(
    totals,
    values.map((value, n) => value + throws[0][n]),
  );
  await scrubTo(page, index);
  await stepOnce(page);
  assert.ok(!(await isShown(page, "#dice")));
  assert.match(await recorded(page, "notes"), /1180 1730 2610/);
});

onPage("homebase", "with reduced motion nothing glides or swings", async (page, turns) => {
  await prefer(page, "reduced-motion", "reduce");
  await press(page, "s", "s");
  await scrubTo(page, firstWith(turns, "combat"));
  await pauseInFight(page);
  const poses = await page.evaluate(() =>
    document.getAnimations().map(({ effect }) => {
      const keyframes = /** @type {KeyframeEffect} */ (effect).getKeyframes();
      return new Set(keyframes.map(({ transform }) => transform)).size;
    }),
  );
  assert.deepEqual(poses, [1, 1]);
});

/** @type {[string, RegExp, number][]} */
const ENDINGS = [
  ["won", /victory/i, 1],
  ["lost", /defeat/i, -1],
];
for (const [name, verdict, direction] of ENDINGS) {
  onPage(name, "the ending has its own tune, unless muted", async (page) => {
    await page.click("#mute");
    await press(page, "End");
    assert.match(await textOf(page, "#banner"), verdict);
    assert.equal(await recorded(page, "notes"), "");

    await press(page, "Home", "m", "End");
    const notes = (await recorded(page, "notes")).trim().split(" ").map(Number);
    // Each note comes with the one an octave below.
    assert.equal(Math.sign(notes[notes.length - 2] - notes[0]), direction);
    await page.setViewport(name === "won" ? SIZES.upright : SIZES.sideways);
    await press(page, "End");
    await inspect(page, `replay-${name}`);
  });
}

const MARKUP = "<b id=stray>bold</b>";
const plain = await readFile(join(PAGES, "won.html"), "utf8");
const marked = plain.replace(
  /(?<="(?:heading|headline|reason|detail)":")/g,
  MARKUP.replaceAll("<", "\\u003c"),
);
await writeFile(join(PAGES, "markup.html"), marked);
onPage("markup", "a game's words stay text", async (page) => {
  await press(page, "End");
  for (const part of ["#turns", "#panels", "#headline", "#reason"]) {
    assert.ok((await textOf(page, part)).includes(MARKUP), part);
  }
  assert.equal(await page.$("#stray"), null);
});
