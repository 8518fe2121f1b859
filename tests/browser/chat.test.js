// What the app does with a chat's updates, and what it keeps out of the chat.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { inspect, launch } from "./support/browser.js";
import { eventually } from "./support/mail-servers.js";
import { MemoryChat } from "./support/memory-chat.js";
import { faultsOfApp } from "./support/messenger.js";
import { invitationFrom } from "./support/sitting.js";
import { Terminal } from "./support/terminal.js";

/** @import {Messenger} from "./support/messenger.js" */
/** @import {Visitor} from "./support/visitor.js" */
/** @typedef {(name: string) => Promise<[Visitor, Messenger]>} Join */

const browser = await launch("chromium");
after(() => browser.close());

/** @type {(title: string, body: (chat: MemoryChat, join: Join) => Promise<void>) => void} */
function inAChat(title, body) {
  test(title, async (context) => {
    const chat = new MemoryChat();
    /** @type {Visitor[]} */
    const members = [];
    context.after(() => Promise.all(members.map(({ page }) => page.browserContext().close())));
    await body(chat, async (name) => {
      const messenger = chat.join(name);
      const visitor = await messenger.openIn(browser);
      members.push(visitor);
      return [visitor, messenger];
    });
    assert.deepEqual(members.flatMap(faultsOfApp), []);
  });
}

/** @type {(chat: MemoryChat, count: number) => Promise<string>} Waits until there are so many, and gives the last text. */
const textOfUpdate = async (chat, count) =>
  (await eventually(`update ${count}`, async () => chat.updates[count - 1])).payload.text;

/**
 * A friend invites with an update as pbm 1.2.0 posts it, and the app answers D1-E1.
 * @type {(chat: MemoryChat, me: Visitor, friend: Terminal) => Promise<string>}
 */
async function answerInvitation(chat, me, friend) {
  chat.post({ text: invitationFrom(friend), key: friend.run("id"), address: "friend@example.test" });
  await me.page.waitForSelector("#home .row");
  await me.rest();
  await me.tap("#home .row");
  await me.play("D1-E1");
  await me.waitToRead(/Send again/, "#actions");
  return textOfUpdate(chat, 2);
}

inAChat("after a dropped update, each press of Send posts once", async (chat, join) => {
  const [ann, messenger] = await join("Ann");
  const tries = (/** @type {number} */ count) => eventually("a try", async () => messenger.tries >= count);
  messenger.losesUpdates = true;
  await ann.tap('.tile[data-name="draughtagons2"]');
  await ann.press("Start");
  await ann.play("H8-G7");
  await tries(1);
  await ann.press("Send to");
  await tries(2);
  messenger.losesUpdates = false;
  await ann.press("Send to");
  await ann.waitToRead(/Send again/, "#actions");
  assert.equal(chat.updates.length, 1);
  await ann.press("Send again");
  await textOfUpdate(chat, 2);
  await ann.reload();
  await ann.waitToRead(/Send again/, "#actions");
  assert.equal(messenger.tries, 4);
});

inAChat("a turn that the app was closed on goes out once at the next start", async (chat, join) => {
  const [ann, messenger] = await join("Ann");
  messenger.losesUpdates = true;
  await ann.tap('.tile[data-name="draughtagons2"]');
  await ann.press("Start");
  await ann.play("H8-G7");
  await eventually("a try", async () => messenger.tries === 1);
  messenger.losesUpdates = false;
  await ann.open();
  await ann.waitToRead(/Send again/, "#actions");
  assert.equal(chat.updates.length, 1);
});

inAChat("an open board hears a name, a take-back request and a resignation", async (chat, join) => {
  const [[me], friend] = [await join("Bob"), new Terminal()];
  const reply = friend.run("apply", await answerInvitation(chat, me, friend), "H9-G9");
  chat.post({ text: reply });
  await me.waitToRead(/G9/, "#recent");

  await me.tapCells("D2-E2");
  chat.post({ text: reply, key: friend.run("id"), name: "Ann" });
  await me.waitToRead(/Ann/, "#panels");
  assert.ok(await me.mayConfirm(), "the move under way is gone");

  chat.post({ text: friend.run("takeback", reply, "H10-G10") });
  await me.page.waitForSelector('[data-name="agree"]');
  chat.post({ text: friend.run("resign", reply) });
  await me.waitToRead(/resigned/, "#banner");
});

inAChat("an open board hears of a second version of its game", async (chat, join) => {
  const [[me], friend, twin] = [await join("Bob"), new Terminal(), new Terminal()];
  const answer = await answerInvitation(chat, me, friend);
  twin.run("id", "--import", friend.run("id", "--export", "--link", "https://example.org/"));
  const reply = friend.run("apply", answer, "H9-G9");
  chat.post({ text: reply });
  await me.waitToRead(/G9/, "#recent");
  await me.play("D2-E2");
  await me.waitToRead(/Send again/, "#actions");
  assert.ok(!(await me.sees(".card.news")));
  chat.post({ text: twin.run("apply", answer, "H10-G10") });
  await me.page.waitForSelector(".card.news");
});

inAChat("an open board hears that someone else has accepted the invitation", async (chat, join) => {
  const [[me], friend] = [await join("Bob"), new Terminal()];
  await answerInvitation(chat, me, friend);
  const other = new Terminal().run("apply", chat.updates[0].payload.text, "D2-E2");
  chat.post({ text: friend.run("apply", other, "H9-G9") });
  await me.waitToRead(/Someone else/);
});

inAChat("a conditional move's answer is posted while its game is not open", async (chat, join) => {
  const [[me], friend] = [await join("Bob"), new Terminal()];
  const answer = await answerInvitation(chat, me, friend);
  await me.fromMenu("Try moves");
  for (const move of ["H9-G9", "D2-E2"]) await me.tapCells(move);
  await me.press("Send as conditional");
  await me.answer("Yes");
  await textOfUpdate(chat, 3);
  await me.press("Your games");
  chat.post({ text: friend.run("apply", answer, "H9-G9") });
  assert.equal(friend.verify(await textOfUpdate(chat, 5)).turns, 4);
});

inAChat("a watcher learns both names, also after joining late", async (chat, join) => {
  const [[ann], [bob]] = [await join("Ann"), await join("Bob")];
  await ann.tap('.tile[data-name="draughtagons2"]');
  await ann.press("Start");
  /** @type {(visitor: Visitor, move: string) => Promise<void>} */
  async function playInTurn(visitor, move) {
    await visitor.page.waitForSelector("#choices .pickable");
    await visitor.rest();
    await visitor.play(move);
    await visitor.waitToRead(/Send again/, "#actions");
  }
  await playInTurn(ann, "H8-G7");
  await bob.waitToRead(/Ann/, "#home");
  await bob.tap("#home .row");
  await playInTurn(bob, "D1-E1");
  await playInTurn(ann, "H9-G9");
  await playInTurn(bob, "D2-E2");
  const [cat] = await join("Cat");
  await playInTurn(ann, "H10-G10");
  await playInTurn(bob, "D3-E3");
  await cat.waitToRead(/Between Ann and Bob/, "#home");
  await cat.tap("#home .row");
  assert.match(await cat.text("#panels"), /Ann[^]*Bob|Bob[^]*Ann/);
  for (const { summary = "" } of chat.updates) assert.match(summary, /^.{1,20}$/);
});

inAChat("the key and the backup are shown, and never drafted into a chat", async (chat, join) => {
  const [me, messenger] = await join("Bob");
  await answerInvitation(chat, me, new Terminal());
  const shownText = () => me.page.$eval("textarea#by-hand", (field) => field.value);
  const labels = () => me.page.$$eval("dialog .body button", (all) => all.map((it) => it.textContent).join());
  await me.press("Keep a copy");
  assert.doesNotMatch(await labels(), /share|send|password/i);
  await me.press("Show it as text");
  const key = await shownText();
  assert.match(key, /^pbm-secret-key-/);
  await inspect(me.page, "chat-key");
  await me.press("Show it as a QR code");
  assert.ok(await me.sees("#seat-code"));
  await me.press("Close");
  await me.press("Keep a copy");
  await me.press("Backup");
  assert.doesNotMatch(await labels(), /share|send|download/i);
  await me.press("Show it as text");
  const backup = await shownText();

  for (const [text, yes] of [
    [key, "Yes, it is mine"],
    [backup, "Restore it"],
  ]) {
    const tablet = await messenger.openIn(browser);
    await tablet.tap("#home .row");
    await tablet.press("Bring my player key here");
    assert.equal(await tablet.page.$("input[type=password], [autocomplete=username]"), null);
    await tablet.page.$eval("input#secret", (field, text) => (field.value = text), text);
    await tablet.press("Go on");
    await tablet.press(yes);
    await tablet.waitToRead(/You are black/, "#seat");
    await tablet.page.browserContext().close();
  }
  assert.equal(messenger.file, "");
  assert.doesNotMatch(JSON.stringify(chat.updates), /secret/);
});

inAChat("Back leads from a dialog to its game, and on to the list", async (chat, join) => {
  const [me] = await join("Bob");
  await answerInvitation(chat, me, new Terminal());
  await me.open(chat.updates[1].href?.split("#")[1]);
  await me.waitToRead(/code/, "#seat");
  await me.press("Menu");
  await me.page.evaluate(() => history.back());
  await me.page.waitForSelector("dialog[open]", { hidden: true });
  assert.ok(await me.sees("#table"));
  await me.page.evaluate(() => history.back());
  await me.page.waitForSelector("#home", { visible: true });
});

inAChat("an app that the messenger closes on Back starts where it was", async (chat, join) => {
  const [me] = await join("Bob");
  await answerInvitation(chat, me, new Terminal());
  await me.open();
  await me.waitToRead(/You are black/, "#seat");
  await me.press("Your games");
  await me.open();
  await me.page.waitForSelector("#home", { visible: true });
});

inAChat("a league that one member opens, and each ruling, reach every table", async (chat, join) => {
  const [[fay], [cat], organiser] = [await join("Fay"), await join("Cat"), new Terminal()];
  organiser.run("contact", "Dan", new Terminal().run("id"));
  organiser.run("id", "--name", "Ann");
  const league = organiser.run("league", "new", "Cup", "--game", "draughtagons2", "--players", "dan,ann");
  await fay.give(league);
  await cat.waitToRead(/Cup/, "#home");
  assert.match(chat.updates[0].summary ?? "", /^.{1,20}$/);
  await cat.open(chat.updates[0].href?.split("#")[1]);
  await cat.waitToRead(/Dan/, "#league");

  await fay.give(organiser.run("league", "rule", league, "1", "draw"));
  await cat.waitToRead(/ruled drawn/, "#league");
  for (const member of [fay, cat]) {
    await member.open();
    await member.waitToRead(/ruled drawn/, "#league");
  }
  assert.equal(chat.updates.length, 2);
});
