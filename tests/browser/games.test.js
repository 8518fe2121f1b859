// Whole games at the playing page, against the real pbm program and without it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { boxOf, recorded, setting, SIZES } from "./support/browser.js";
import { listen, stopClock } from "./support/probes.js";
import { assertSameGame, correspond, testsIn } from "./support/sitting.js";
import { scratchFolder, Terminal } from "./support/terminal.js";

const inChromium = await testsIn("chromium");
const inFirefox = await testsIn("firefox");
const onDisk = pathToFileURL(setting("PAGE")).href;
const CLASSIC = ["draughtagons", "windmills", "astrologic", "oflameron", "homebase"];
const POSTAL = ["draughtagons2", "windmills2", "astrologic2", "oflameron2", "homebase2"];

for (const [index, game] of [...CLASSIC, ...POSTAL].entries()) {
  const size = [SIZES.upright, SIZES.sideways][index % 2];
  inChromium(
    `${game} by touch at ${size.width} × ${size.height}`,
    async (sitting) => {
      await assertSameGame(sitting.me, sitting.friend, await correspond(sitting, [game], 3));
    },
    { size },
  );
  inFirefox(`${game} by mouse`, async (sitting) => {
    await assertSameGame(sitting.me, sitting.friend, await correspond(sitting, [game], 2));
  });
}

/** @type {[typeof inChromium, string[], import("./support/sitting.js").Circumstances][]} */
const TO_THE_END = [
  [inChromium, ["draughtagons2"], { size: SIZES.upright }],
  [inChromium, ["windmills2"], { address: onDisk }],
  [inFirefox, ["oflameron", "-o", "turns=8"], { address: onDisk }],
  [inFirefox, ["astrologic2", "-o", "goal=2"], {}],
];
for (const [inBrowser, terms, circumstances] of TO_THE_END) {
  inBrowser(
    `${terms[0]} to its end${circumstances.address ? ", from disk" : ""}`,
    async ({ me, friend }) => {
      const message = await correspond({ me, friend }, terms);
      await assertSameGame(me, friend, message);
      assert.match(await me.text("#headline"), new RegExp(friend.verify(message).result ?? "no result", "i"));
      await me.reload();
      await me.press("Your games");
      assert.match(await me.text(".row.over"), /You won|You lost|Drawn/);
    },
    circumstances,
  );
}

inChromium(
  "the page invites, and pbm answers the link that it shares",
  async ({ me, friend }) => {
    await me.start("draughtagons2");
    await me.tapCells("H8-G7");
    await me.confirm();
    const link = await me.send();
    assert.ok(link.includes(`. Your turn.\n${me.address}#pbm1/draughtagons2/`), link);
    assert.ok(await me.page.$('html[data-how="share"]'));
    assert.match(friend.run("history", link), /H8-G7/);

    await me.press("Your games");
    assert.match(await me.text(".row.theirs"), /White, an open invitation/);
    const reply = friend.answer(link);
    await me.give(friend.run("export", reply, "--email", "--to", "ann@example.org", "--out", "-"), "drop");
    await me.page.waitForSelector("#choices .pickable");
    await assertSameGame(me, friend, reply);
    await me.press("Your games");
    await me.tap(".row.yours");
    await me.playTurn();
    assert.equal(friend.verify(await me.send()).turns, 3);
  },
  { size: SIZES.upright },
);

inChromium("a link from pbm opens the game, with the guest's pieces nearest", async ({ me, friend }) => {
  await me.page.goto(friend.run("export", friend.invite("draughtagons2"), "--link", me.address));
  await me.rest();
  const heightOf = (/** @type {string} */ side) =>
    me.page.$eval(`#pieces [aria-label^="${side}"]`, (piece) => piece.getBoundingClientRect().top);
  assert.ok((await heightOf("black")) > (await heightOf("white")));
  assert.match(await me.text(), /You are invited[^]*From Player \w+[^]*1\. white[^]*jump/);
  assert.doesNotMatch(await me.text("#table"), /\b(key|seal|log|sign)/i);
});

inChromium("an invitation in a saved mail says who sent it", async ({ me, friend }) => {
  const envelope = ["--email", "--from", "ann@example.org", "--to", "bob@example.org", "--out", "-"];
  await me.open();
  await me.give(friend.run("export", friend.invite("windmills2"), ...envelope), "drop");
  await me.waitToRead(/You are invited[^]*From ann@example\.org/);
});

for (const level of ["Easy", "Normal", "Hard"]) {
  inChromium(`the ${level.toLowerCase()} bot answers, and is remembered`, async ({ me, friend }) => {
    await me.start("windmills2", "The bot", level, "Moon");
    await me.fromMenu("Turn Confirm on");
    await me.playTurn();
    await me.reload();
    assert.equal(await me.text("#seat"), `You are moon; bot: ${level.toLowerCase()}`);
    assert.equal(friend.verify(await me.message()).turns, 3);
  });
}

inChromium("two people share a device, with the goal that they chose", async ({ me, friend }) => {
  await me.open("new=astrologic2");
  await me.press("At one device");
  await me.page.locator('input[data-name="goal"]').fill("12");
  await me.press("Start");
  await me.playTurn();
  await me.playTurn();
  const { turns, options } = friend.verify(await me.message());
  assert.deepEqual([turns, options.goal], [2, 12]);
});

inChromium("Homebase on a chosen map ends with its banner and tune", async ({ me, friend }) => {
  await me.start("homebase", "Rivers");
  await me.playTurn();
  const message = await me.send();
  assert.equal(friend.verify(message).options.map, "rivers");
  await me.page.evaluate(listen);
  await me.give(friend.run("apply", message, "resign"));
  assert.match(await me.text("#banner"), /victory/i);
  assert.ok((await recorded(me.page, "notes")).split(" ").length > 8);
});

inChromium(
  "a finger drags the map and two zoom it, and neither gives an order",
  async ({ me }) => {
    await me.start("homebase", "Alone");
    await me.chooseSomething();
    const base = () => boxOf(me.page, '#fixtures [aria-label="red-base"] rect');
    const draft = await me.text("#draft");
    const start = await base();
    const thumb = await me.page.touchscreen.touchStart(200, 300);
    await thumb.move(140, 300);
    assert.equal(Math.round(start.left - (await base()).left), 60);
    const finger = await me.page.touchscreen.touchStart(200, 300);
    await finger.move(240, 300);
    await finger.end();
    await thumb.end();
    await me.rest();
    assert.ok((await base()).width > 1.5 * start.width);
    assert.equal(await me.text("#draft"), draft);
  },
  { size: SIZES.upright },
);

inChromium("an attack shows its odds, and its fight comes with the reply", async ({ me, friend }) => {
  let message = friend.invite("homebase");
  const elsewhere = new Terminal();
  while (!elsewhere.run("moves", message).includes("x")) message = friend.answer(elsewhere.answer(message));
  const backup = join(scratchFolder(), "backup.json");
  elsewhere.run("backup", backup);
  await me.open(message);
  await me.press("Bring my player key here");
  await me.chooseFile("Restore a backup", backup);
  await me.dialog("Restored");
  await me.press("Close");

  if (await me.sees(".words")) await me.chooseSomething();
  while (!(await me.sees(".attack"))) await me.press("Next unit");
  assert.match((await me.page.$eval(".attack", (cell) => cell.textContent)) ?? "", /^\d+%$/);
  await me.tap(".attack path");
  await me.confirm();
  const attack = await me.send();
  await me.page.evaluate(listen);
  await me.give(friend.run("apply", attack, "resign"));
  assert.match(await recorded(me.page, "moved"), /fighting/);
});

inChromium(
  "the clock stands still behind a dialog and after a reload, and then plays",
  async ({ me, friend }) => {
    await me.page.evaluateOnNewDocument(stopClock);
    // The field is dealt at random, and may have a bomb where the marker starts.
    do await me.start("oflameron", "Against the clock");
    while ((await me.text("#prompt")).includes("ends the game"));
    await me.confirm();
    assert.equal(friend.verify(await me.message()).turns, 1);
    assert.match(await me.text("#prompt"), /paused/);
    await me.reload();
    assert.match(await me.text("#prompt"), /paused/);

    await me.press("Faster");
    await me.press("Go on");
    await me.page.evaluate(() => document.documentElement.toggleAttribute("data-clock-runs"));
    await me.waitToRead(/\d\. red[^]*\d\. red/, "#recent");
  },
);

inChromium("a keyboard alone starts a game and walks a unit", async ({ me, friend }) => {
  /** @param {string} name */
  async function tabTo(name) {
    while (!(await me.page.$(`[data-name="${name}"]:focus`))) await me.page.keyboard.press("Tab");
    await me.type("Enter");
  }
  await me.open();
  for (const name of ["homebase", "play: solo", "start", "scout"]) await tabTo(name);
  await me.type("ArrowDown");
  const [order] = /[A-Z]+\d+-[A-Z]+\d+/.exec(await me.text("#draft")) ?? assert.fail(await me.text());
  await me.type("c");
  assert.ok(friend.run("history", await me.message()).includes(order));
});

inChromium(
  "a move is animated with sound, and a tap need not wait for it",
  async ({ me, friend }) => {
    await me.open(friend.invite("draughtagons2"));
    await me.page.evaluate(listen);
    await me.playTurn();
    assert.match(await recorded(me.page, "moved"), /walking/);
    assert.notEqual(await recorded(me.page, "notes"), "");

    await me.page.evaluate(() => (Animation.prototype.play = Animation.prototype.pause));
    await me.paste(friend.answer(await me.send()));
    await me.page.waitForSelector("#moving > *");
    await me.tap("#window");
    assert.ok(await me.sees("#choices .pickable"));
  },
  { isHurried: false },
);
