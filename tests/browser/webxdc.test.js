// The page as a webxdc app, between accounts of the real Delta Chat core.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { inspect, launch } from "./support/browser.js";
import { deltaChat, sendAppToGroup } from "./support/delta-chat.js";
import { eventually } from "./support/mail-servers.js";
import { APP, faultsOfApp, Messenger } from "./support/messenger.js";
import { Terminal } from "./support/terminal.js";

/** @import {Visitor} from "./support/visitor.js" */

const browser = await launch("chromium");
after(() => browser.close());
const newAccount = await deltaChat();

/** @type {(messenger: Messenger, act: () => Promise<unknown>) => Promise<Messenger["sent"][0]>} */
async function updateAfter(messenger, act) {
  const count = messenger.sent.length;
  await act();
  return eventually("an update", async () => messenger.sent[count]);
}

/** @type {(visitor: Visitor, href?: string) => Promise<void>} As a tap on a line in the chat does. */
async function follow(visitor, href = "") {
  await visitor.open(href.split("#")[1]);
  await visitor.waitToRead(/code/, "#seat");
}

/** @type {(messenger: Messenger, text: string) => Promise<unknown>} */
const arrival = (messenger, text) =>
  eventually("the mail", async () =>
    (await messenger.updates()).some(({ payload }) => payload?.text === text),
  );

test("a group plays a game to its end, through a restart and a crossed pair of updates", async () => {
  const accounts = [await newAccount("Ann"), await newAccount("Bob"), await newAccount("Cat")];
  const messages = await sendAppToGroup(accounts[0], accounts.slice(1), APP);
  const [annsChat, bobsChat, catsChat] = accounts.map((account, n) => new Messenger(account, messages[n]));
  assert.equal((await bobsChat.info()).name, "pbm");
  const [ann, bob] = [await annsChat.openIn(browser), await bobsChat.openIn(browser)];
  const terminal = new Terminal();
  /** @type {(visitor: Visitor, text: string) => Promise<void>} */
  const sees = (visitor, text) => visitor.waitToRead(new RegExp(terminal.verify(text).code), "#seat");

  await ann.tap('.tile[data-name="draughtagons2"]');
  await ann.press("Start");
  const invitation = await updateAfter(annsChat, () => ann.play("H8-G7"));
  assert.deepEqual(invitation.notify, { "*": "Ann played H8-G7 in Postal Draughtagons." });
  await bob.waitToRead(/Ann/, "#home");
  assert.equal((await bobsChat.info()).summary, "Turn 2");
  await follow(bob, invitation.href);
  const answer = await updateAfter(bobsChat, () => bob.play("D1-E1"));
  assert.equal(answer.info, "Bob played D1-E1 in Postal Draughtagons.");
  assert.deepEqual(answer.notify, { [(await annsChat.info()).selfAddr]: `${answer.info} Your turn, Ann.` });
  await bob.waitToRead(/Send again/, "#table");
  await inspect(bob.page, "webxdc");

  await sees(ann, answer.payload.text);
  annsChat.losesUpdates = true;
  await ann.play("H9-G9");
  await ann.page.goto("about:blank");
  annsChat.losesUpdates = false;
  const resent = await updateAfter(annsChat, () => follow(ann, invitation.href));
  await sees(bob, resent.payload.text);
  assert.equal(annsChat.sent.length, 2);

  for (const payload of [null, 7, { text: "pbm1/nonsense" }, invitation.payload])
    await catsChat.send({ payload });
  await Promise.all([annsChat.account("stop_io"), bobsChat.account("stop_io")]);
  const move = await updateAfter(bobsChat, () => bob.play("D2-E2"));
  await ann.fromMenu("Resign");
  const resignation = await updateAfter(annsChat, () => ann.answer("Yes"));
  await Promise.all([annsChat.account("start_io"), bobsChat.account("start_io")]);
  await bob.waitToRead(/White resigned/, "#banner");
  await Promise.all([arrival(annsChat, move.payload.text), arrival(catsChat, move.payload.text)]);
  await sees(ann, move.payload.text);
  await ann.fromMenu("Show as a message");
  await ann.press("Send it to a chat");
  await eventually("the message", async () => annsChat.file);
  const { result, turns } = terminal.verify(annsChat.file);
  assert.deepEqual({ result, turns }, { result: "black", turns: 4 });

  await arrival(catsChat, resignation.payload.text);
  const cat = await catsChat.openIn(browser);
  await follow(cat, invitation.href);
  assert.match(await cat.text("#no-seat"), /on another device/);
  assert.deepEqual(await cat.board(), await bob.board());

  await bob.fromMenu("Your player key");
  await bob.press("Backup");
  const backup = await bob.handedOverBy("Copy it");
  bobsChat.file = backup;
  const tablet = await bobsChat.openIn(browser);
  await follow(tablet, invitation.href);
  await tablet.press("Bring my player key here");
  await tablet.press("Restore a backup");
  await tablet.dialog("Restored");
  await tablet.press("Close");
  await tablet.press("Rematch");
  await tablet.answer("Yes");
  const rematch = await updateAfter(bobsChat, () => tablet.play("H8-G7"));
  assert.notEqual(rematch.href, invitation.href);
  await arrival(annsChat, rematch.payload.text);
  await follow(ann, rematch.href);
  assert.match(await ann.text("#seat"), /You are black/);

  const [, secret] = /pbm-secret-key-(\w{64})/.exec(backup) ?? assert.fail("the backup has no key");
  assert.ok(!JSON.stringify(await annsChat.updates()).includes(secret));
  assert.deepEqual([ann, bob, cat, tablet].flatMap(faultsOfApp), []);
});
