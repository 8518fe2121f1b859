// A player key survives a real phone, and moves to another in a few taps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { inspect, SIZES } from "./support/browser.js";
import { closableStorage, slowStorage } from "./support/probes.js";
import { afterFirstTurns, assertSameGame, invitationFrom, testsIn } from "./support/sitting.js";
import { scratchFolder, Terminal } from "./support/terminal.js";

/** @import {Visitor} from "./support/visitor.js" */

const onAPhone = await testsIn("chromium", { size: SIZES.upright });

/** @param {string} text That ends in a link. */
const fragmentOf = (text) => text.slice(text.indexOf("#") + 1);

/** @param {Visitor} me Gives what another device's camera would read from the screen. */
async function scanScreen(me) {
  const path = /** @type {const} */ (`${join(scratchFolder(), "screen")}.png`);
  await me.page.screenshot({ path });
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim();
}

/** @param {Visitor} me */
async function refuseDownloads(me) {
  const session = await me.page.browser().target().createCDPSession();
  const browserContextId = me.page.browserContext().id;
  await session.send("Browser.setDownloadBehavior", { behavior: "deny", browserContextId });
}

/** @param {Visitor} me As Safari does after a week. */
async function clearStorage(me) {
  const session = await me.page.createCDPSession();
  await session.send("Storage.clearDataForOrigin", {
    origin: new URL(me.address).origin,
    storageTypes: "all",
  });
}

onAPhone(
  "a game with sealed dice outlasts all that a phone does to it",
  async ({ me, friend, anotherBrowser }) => {
    await me.page.evaluateOnNewDocument(closableStorage);
    await refuseDownloads(me);
    await me.open(friend.invite("windmills"));
    await me.playTurn();
    let reply = friend.answer(await me.send());

    // The download is dropped, so the page must neither say that it is saved nor stop asking.
    await inspect(me.page, "seat-reminder");
    await me.press("Keep a copy");
    await me.press("Backup");
    await me.press("Download it");
    assert.doesNotMatch(await me.dialog("Backup"), /saved/i);
    await inspect(me.page, "backup-asked-for");
    await me.reload();
    await me.press("Keep a copy");
    const note = await me.handedOverBy("Share it with myself");
    assert.match(note, /not a move/);
    await inspect(me.page, "seat-shared");
    await me.press("I have kept it");
    await me.reload();
    assert.ok(!(await me.sees(".reminder")));

    await clearStorage(me);
    await me.open(reply);
    assert.match(await me.text(), /your player key is not here/);
    await inspect(me.page, "no-seat");
    await me.press("Bring my player key here");
    await inspect(me.page, "bring-seat");
    await me.page.type("#secret", fragmentOf(note));
    await me.press("Go on");
    await me.press("Yes, it is mine");
    await me.playTurn();
    reply = friend.answer(await me.send());

    await me.page.evaluate(() => dispatchEvent(new Event("close-storage")));
    await me.give(reply);
    await me.page.evaluate(() => dispatchEvent(new Event("close-storage")));
    await me.playTurn();
    reply = friend.answer(await me.send());

    await me.fromMenu("Your player key");
    await me.press("Show it as a QR code");
    await inspect(me.page, "seat-code");
    const scanned = await scanScreen(me);
    assert.ok(note.endsWith(`\n${scanned}`), scanned);
    const laptop = await anotherBrowser();
    await laptop.open(fragmentOf(scanned));
    assert.match(await laptop.dialog("Is this your own player key?"), /not a move/);
    await inspect(laptop.page, "seat-offered");
    assert.doesNotMatch(laptop.page.url(), /secret/);
    assert.deepEqual(await laptop.storedNames(), []);
    await laptop.press("Yes, it is mine");
    assert.match(await laptop.dialog("Your player key is here"), /open its newest message/);
    await laptop.open(reply);
    await laptop.playTurn();
    const { dice, turns } = friend.verify(await laptop.send());
    assert.deepEqual({ dice, turns }, { dice: "sealed", turns: 8 });
  },
);

onAPhone("the page and the program read each other's key", async (sitting) => {
  const { me, friend, anotherBrowser } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.fromMenu("Your player key");
  const note = await me.handedOverBy("Copy it as a link");
  const terminal = new Terminal();
  terminal.run("id", "--import", note.split("\n")[1]);
  assert.equal(terminal.run("id", "--export", "--link", me.address), note.split("\n")[1]);

  await me.page.evaluate(() => {
    navigator.credentials.store = async (kept) =>
      void (document.documentElement.dataset.sent = Reflect.get(kept, "password"));
  });
  await me.press("Keep it as a password");
  await inspect(me.page, "seat-password");
  const secret = terminal.run("id", "--export");
  assert.equal(await me.handedOverBy("Offer it to my password manager"), secret);

  const other = await anotherBrowser();
  await other.open(friend.run("apply", answer, "H9-G9"));
  await other.give(secret.slice(0, -3));
  assert.match(await other.dialog("That did not work"), /not a whole player key/);
  await other.give(`${secret}\n`);
  await other.press("Yes, it is mine");
  assert.ok(!(await other.sees("#no-seat")));
});

onAPhone("a key from a link never replaces the one for new games unasked", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  const stranger = new Terminal();
  const secret = stranger.run("id", "--export");
  const hostOfANewGame = async () => {
    await me.start("windmills2");
    return Object.values(JSON.parse(friend.run("verify", await me.message(), "--json")).players);
  };

  await me.give(`${friend.run("apply", answer, "H9-G9")}\n${secret}`);
  assert.match(await me.text(), /holds a player key/);
  await me.open(secret);
  await me.press("No, leave it");
  assert.ok(!(await me.storedNames()).some((/** @type {string} */ name) => name.startsWith("old-keys")));

  await me.open(secret);
  assert.match(await me.dialog("Is this your own player key?"), /new games will go on using that one/);
  await me.press("Yes, it is mine");
  assert.ok(!(await hostOfANewGame()).includes(stranger.run("id")));
  await me.open(secret);
  await me.press("Use this key for new games");
  assert.ok((await hostOfANewGame()).includes(stranger.run("id")));
});

onAPhone("the address holds the game, so another browser can open it", async (sitting) => {
  const { me, friend, anotherBrowser, anotherTab } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.press("Your games");
  await me.tap(".row");
  const other = await anotherBrowser();
  await other.open(fragmentOf(me.page.url()));
  await assertSameGame(other, friend, answer);
  assert.equal(friend.verify(await other.handedOverBy("Copy the link")).turns, 2);

  // A reload shows the game as it stands, also when the address has fallen behind.
  const address = me.page.url();
  await me.page.goto("about:blank");
  const reply = friend.run("apply", answer, "H9-G9");
  await (await anotherTab()).open(reply);
  await me.open(fragmentOf(address));
  await assertSameGame(me, friend, reply);
});

onAPhone("a game that waits without a key gets one that comes in another tab", async (sitting) => {
  const { me, friend, anotherTab } = sitting;
  const desk = new Terminal();
  await me.open(friend.answer(desk.answer(invitationFrom(friend))));
  const tab = await anotherTab();
  await tab.open(desk.run("id", "--export"));
  await tab.press("Yes, it is mine");
  await me.page.waitForSelector("#choices .pickable");
});

onAPhone("only a game with a friend asks for the key to be kept, and no is an answer", async (sitting) => {
  const { me } = sitting;
  await me.page.evaluateOnNewDocument(slowStorage);
  await me.page.evaluateOnNewDocument(() => {
    if (!isSecureContext) return;
    navigator.storage.persist = async () => document.documentElement.toggleAttribute("data-persists", true);
  });
  await me.start("windmills2", "The bot");
  await me.look();
  await me.tapCells("B2");
  await me.waitToRead(/B2/, "#recent");
  assert.ok(!(await me.sees(".reminder")));
  await afterFirstTurns(sitting);
  assert.ok(await me.page.$("html[data-persists]"));
  await me.press("No thanks");
  await me.reload();
  assert.ok(!(await me.sees(".reminder")));
});

onAPhone("a backup that is copied can be pasted into another browser", async (sitting) => {
  const { me, anotherBrowser } = sitting;
  await afterFirstTurns(sitting);
  await me.fromMenu("Your player key");
  await me.press("Backup");
  const other = await anotherBrowser();
  await other.open();
  await other.give(await me.handedOverBy("Copy it"));
  await other.press("Restore it");
  assert.match(await other.dialog("Restored"), /Draughtagons at turn 2: added/);
});
