// A player key that is in two browsers: each asks before it signs, and the player's name goes along.
import assert from "node:assert/strict";

import { SIZES } from "./support/browser.js";
import { afterFirstTurns, invitationFrom, testsIn } from "./support/sitting.js";

/** @import {Visitor} from "./support/visitor.js" */

const onAPhone = await testsIn("chromium", { size: SIZES.upright });

/** @type {(me: Visitor, move: string) => Promise<boolean>} Confirms a move once, and tells whether a question came. */
async function asksBefore(me, move) {
  await me.tapCells(move);
  await me.look();
  await me.tap('#actions [data-name="confirm"]');
  const isAsked = /Is this the newest message/.test(await me.text("#prompt"));
  assert.equal(await me.sees('[data-name="send"]'), !isAsked);
  return isAsked;
}

/** @param {Visitor} me Gives what follows the `#` of the link. */
async function copyKey(me) {
  await me.fromMenu("Your player key");
  const note = await me.handedOverBy("Copy it as a link");
  await me.press("Close");
  return note.slice(note.indexOf("#") + 1);
}

/** @type {(other: Visitor, key: string) => Promise<string>} Gives what the page then says. */
async function bringKey(other, key) {
  await other.open(key);
  await other.press("Yes, it is mine");
  return other.dialog("Your player key is here");
}

onAPhone("a browser that has handed its key on asks, until it has played again", async (sitting) => {
  const { me, friend, anotherBrowser } = sitting;
  const reply = friend.run("apply", (await afterFirstTurns(sitting)).answer, "H9-G9");
  const laptop = await anotherBrowser();
  await bringKey(laptop, await copyKey(me));
  await laptop.open(reply);
  assert.ok(await asksBefore(laptop, "D2-E2"));
  await laptop.answer("Yes");
  const next = friend.run("apply", await laptop.send(), "H10-G10");

  await me.open(reply);
  assert.ok(await asksBefore(me, "D3-E3"));
  assert.match(await me.text(), /have copied your player key/);
  await laptop.open(next);
  assert.ok(!(await asksBefore(laptop, "D3-E3")));
});

for (const presses of [
  ["Share it with myself"],
  ["Show it as a QR code"],
  ["Keep it as a password", "Offer it to my password manager"],
  ["Backup", "Copy it"],
]) {
  onAPhone(`a board that is open asks after: ${presses.join(", ")}`, async (sitting) => {
    const { me, friend } = sitting;
    await me.give(friend.run("apply", (await afterFirstTurns(sitting)).answer, "H9-G9"));
    await me.page.evaluate(() => void (navigator.credentials.store = async () => {}));
    await me.fromMenu("Your player key");
    for (const label of presses) await me.press(label);
    await me.press("Close");
    assert.ok(await asksBefore(me, "D2-E2"));
  });
}

onAPhone("to look at the key's dialog hands nothing on", async (sitting) => {
  const { me, friend } = sitting;
  await me.give(friend.run("apply", (await afterFirstTurns(sitting)).answer, "H9-G9"));
  await me.fromMenu("Your player key");
  await me.press("Backup");
  await me.press("Close");
  assert.ok(!(await asksBefore(me, "D2-E2")));
});

onAPhone("either browser asks before it answers an invitation that the other may have", async (sitting) => {
  const { me, friend, anotherBrowser } = sitting;
  const { invitation } = await afterFirstTurns(sitting);
  const laptop = await anotherBrowser();
  await bringKey(laptop, await copyKey(me));
  await laptop.open(invitation);
  assert.ok(await asksBefore(laptop, "D2-E2"));
  await me.open(invitationFrom(friend));
  assert.ok(await asksBefore(me, "D2-E2"));
});

onAPhone("my name comes with my key, and the page says how to bring my friends'", async (sitting) => {
  const { me, anotherBrowser } = sitting;
  await afterFirstTurns(sitting);
  for (const [entry, name] of [
    ["Your name", "Zoë Müller"],
    ["Name your friend", "Grandpa"],
  ]) {
    await me.fromMenu(entry);
    await me.page.type("#name", name);
    await me.press("Save");
  }
  const laptop = await anotherBrowser();
  assert.match(await bringKey(laptop, await copyKey(me)), /friends' names do not come[^]*Backup/);
  await laptop.press("Close");
  await laptop.press("Your name");
  assert.equal(await laptop.page.$eval("input#name", (field) => field.value), "Zoë Müller");

  await me.fromMenu("Your player key");
  await me.press("Backup");
  await laptop.give(await me.handedOverBy("Copy it"));
  await laptop.press("Restore it");
  await laptop.waitToRead(/Grandpa/, "#home");
});
