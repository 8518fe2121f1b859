// A whole league by mail, with one member in the page.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { inspect, SIZES } from "./support/browser.js";
import { testsIn } from "./support/sitting.js";
import { scratchFolder, Terminal } from "./support/terminal.js";

/** @import {Visitor} from "./support/visitor.js" */
/** @typedef {{number: number, first: string, second: string, state: string, result: string | null, seed: string}} Pairing */
/** @typedef {{pairings: Pairing[], members: {name: string, keys: string[]}[], winners: string[], standings: {name: string, points: number}[]}} Table */

const inChromium = await testsIn("chromium", { size: SIZES.upright });
const CLUB = "club@example.org";
const PAGE_ADDRESS = "https://example.org/pbm.html";

/** A mailing list, whose archive is a folder of mail files. */
class MailingList {
  folder = scratchFolder();
  /** @type {string[]} */
  mails = [];
  /** @type {string[]} Of the link in each mail that pbm has written. */
  fragments = [];

  /** @param {string} sent */
  post(sent) {
    const mail = `List-Post: <mailto:${CLUB}>\n${sent}`;
    const path = join(this.folder, `${this.mails.push(mail)}.eml`);
    writeFileSync(path, mail);
    return path;
  }

  /** @param {string} words What someone has pasted into their mail program. */
  write(words, date = new Date()) {
    const id = `<${this.mails.length}@example.org>`;
    return this.post(
      `From: a@example.org\nTo: ${CLUB}\nDate: ${date.toUTCString()}\nMessage-ID: ${id}\n\n${words}\n`,
    );
  }

  /** @type {(member: Terminal, ...words: string[]) => string} */
  send(member, ...words) {
    const sent = JSON.parse(member.run(...words, "--email", "--link", PAGE_ADDRESS, "--json"));
    assert.ok([sent.to, ...sent.cc].includes(CLUB), `${words.join(" ")} does not go to the list`);
    this.fragments.push(decodeURIComponent(sent.mailto).split(`${PAGE_ADDRESS}#`)[1].split(/\s/)[0]);
    return this.post(sent.email);
  }

  /** @param {number} seed Each gives another order. */
  shuffled(seed, texts = this.mails) {
    const rank = (/** @type {number} */ index) => Math.sin(1000 * seed + 37 * index * index);
    const ranked = texts.map((mail, index) => ({ mail, rank: rank(index) }));
    return ranked.sort((one, other) => one.rank - other.rank).map(({ mail }) => mail);
  }

  /** @type {(member: Terminal, seed: number) => void} In several imports, so that the order has an effect. */
  deliver(member, seed) {
    const inbox = scratchFolder();
    const days = ["1", "2", "3", "4"].map((day) => join(inbox, day));
    days.forEach((day) => mkdirSync(day));
    this.shuffled(seed).forEach((mail, index) => writeFileSync(join(days[index % 4], `${index}.eml`), mail));
    days.forEach((day) => member.run("import", day));
  }
}

/** @type {(member: Terminal, league?: string) => Table} Without what depends on the reader. */
function tableOf(member, league = "Spring") {
  return { ...JSON.parse(member.run("league", "show", league, "--json")), overdue: null, to_do: null };
}

/** @type {(me: Visitor, name: string) => Promise<string>} */
async function signUp(me, name) {
  await me.open();
  await me.press("Sign up for a league");
  await me.page.type("#name", name);
  await me.press("Go on");
  return me.handedOverBy("Send it");
}

inChromium("a season on a list gives everyone one table and one winner", async ({ me, anotherBrowser }) => {
  const list = new MailingList();
  // Ann organises. Bob forks a lost game, Cat loses her key, Eve leaves, Gus comes late, and Fay has only the
  // page. Ann and Bob each try a second game for one that they have lost.
  const terminals = Object.fromEntries(
    ["Ann", "Bob", "Cat", "Dan", "Eve", "Gus"].map((name) => [name, new Terminal()]),
  );
  const { Ann: ann } = terminals;
  for (const [name, member] of Object.entries(terminals)) list.write(member.run("id", "--name", name));
  list.write(await signUp(me, "Fay"));
  ann.run("import", list.folder);
  const terms = ["--game", "draughtagons2", "--players", "ann,bob,cat,dan,eve,fay", "--days", "3"];
  const roster = list.send(ann, "league", "new", "Spring", ...terms, "--to", CLUB);
  ann.run("import", roster);
  const { pairings } = tableOf(ann);
  const read = (/** @type {string} */ mail) => readFileSync(mail, "utf8");

  /** @param {Pairing} pairing */
  async function firstMove({ number, first }) {
    if (first !== "Fay") {
      const invitation = terminals[first].run("league", "play", roster, String(number));
      return list.send(terminals[first], "apply", invitation, "H8-G7");
    }
    await me.give(read(roster), "drop");
    await me.tap(`[data-name="pairing-${number}"]`);
    await me.play("H8-G7");
    return list.write(await me.send());
  }
  /** @type {(name: string, mail: string, move: string) => Promise<string>} */
  async function answer(name, mail, move) {
    if (name !== "Fay") return list.send(terminals[name], "apply", mail, move);
    await me.give(read(mail), "drop");
    await me.play(move);
    return list.write(await me.send());
  }
  /** @param {Pairing} pairing Fay wins hers, and otherwise the first mover does. */
  async function play(pairing) {
    const { first, second } = pairing;
    const opened = await firstMove(pairing);
    if (second === "Fay") return answer(first, await answer(second, opened, "D1-E1"), "resign");
    if (second !== "Bob" || first !== "Ann") return answer(second, opened, "resign");
    const before = await answer(first, await answer(second, opened, "D1-E1"), "H9-G9");
    const copy = new Terminal();
    cpSync(terminals.Bob.home, copy.home, { recursive: true });
    await answer(second, before, "resign");
    return list.send(copy, "apply", before, "D2-E2");
  }

  const has = (/** @type {Pairing} */ { first, second }, /** @type {string} */ name) =>
    [first, second].includes(name);
  const played = pairings.filter((pairing) => !has(pairing, "Eve"));
  const withNewKey = played.filter((pairing) => has(pairing, "Cat") && pairing.number > 8);
  for (const pairing of played.filter((pairing) => !withNewKey.includes(pairing))) await play(pairing);

  terminals.Cat = new Terminal();
  const newKey = list.write(terminals.Cat.run("id", "--name", "Cat"));
  ann.run("import", list.folder);
  const ruling = list.send(ann, "league", "rule", "Spring", "--member", "cat", "--key", newKey);
  for (const member of Object.values(terminals)) member.run("import", ruling, roster);
  await me.give(read(ruling), "drop");
  for (const pairing of withNewKey) await play(pairing);

  /** @type {(...words: string[]) => Promise<void>} */
  async function rule(...words) {
    ann.run("import", list.folder);
    const mail = list.send(ann, "league", "rule", "Spring", ...words);
    for (const member of Object.values(terminals)) member.run("import", mail, roster);
    await me.give(read(mail), "drop");
  }
  await play(pairings[12]);
  await rule("--member", "eve", "--withdraw");
  await rule("--member", "gus", "--add", "--key", terminals.Gus.run("id"));
  const late = tableOf(ann).pairings.slice(pairings.length);
  const againstFay = late[5];
  await rule(String(againstFay.number), "gus");
  await rule(String(againstFay.number), "played");
  for (const pairing of late.filter((pairing) => !has(pairing, "Eve"))) await play(pairing);

  /** @type {(name: string) => Terminal} One that has the key, and knows of no league. */
  function otherDevice(name) {
    const device = new Terminal();
    cpSync(join(terminals[name].home, "key"), join(device.home, "key"));
    return device;
  }
  /** @type {(pairing: Pairing, move: string) => string} */
  function secondInvitation({ first, second, seed }, move) {
    const device = otherDevice(first);
    const opponent = tableOf(ann).members.find(({ name }) => name === second)?.keys[0] ?? "";
    const invitation = device.run("new", "draughtagons2", "--seed", seed, "--vs", opponent);
    return list.send(device, "apply", invitation, move, "--to", CLUB);
  }
  await me.give(read(secondInvitation(pairings[4], "H9-G9")), "drop");
  assert.match(await me.text(), /already has another game/);
  list.send(otherDevice("Bob"), "apply", secondInvitation(pairings[6], "H8-G7+offer"), "accept");

  const readers = [...Object.values(terminals), new Terminal()];
  readers.forEach((reader, index) => list.deliver(reader, index));
  const table = tableOf(ann);
  readers.forEach((reader) => assert.deepEqual(tableOf(reader), table));
  const points = Object.fromEntries(table.standings.map(({ name, points }) => [name, points]));
  assert.deepEqual(points, { Fay: 5, Ann: 2, Bob: 2, Cat: 2, Dan: 2, Gus: 2, Eve: 0 });
  assert.deepEqual(table.winners, ["Fay"]);
  for (const { state, result } of [table.pairings[0], table.pairings[6]])
    assert.deepEqual([state, result], ["disputed", "first"]);
  assert.equal(table.pairings.filter(({ result }) => result === "void").length, 6);
  assert.equal(table.pairings[againstFay.number - 1].state, "played");

  const published = join(scratchFolder(), "league.html");
  ann.run("league", "show", "Spring", "--out", published);
  assert.deepEqual(tableOf(new Terminal(), published), table);
  const outsider = await anotherBrowser();
  await outsider.page.goto(pathToFileURL(published).href);
  await outsider.page.click("summary");
  await inspect(outsider.page, "league-published");
  const crossTable = await outsider.text(".cross");

  for (const fragment of list.shuffled(9, list.fragments)) await me.open(fragment);
  await me.open(list.fragments[0]);
  assert.match(await me.text("#league"), /The league is over, and Fay has won it/);
  assert.equal(await me.text(".cross"), crossTable);
  await inspect(me.page, "league-finished");
  await outsider.open();
  await outsider.give(read(published), "drop");
  assert.equal(await outsider.text(".cross"), crossTable);
  assert.match(await outsider.text("#league"), /You are watching/);
});

inChromium("a league's link leads to my games, and marks those that are overdue", async ({ me, friend }) => {
  const name = "<i>Fay</i> Featherstonehaugh-Cholmondely";
  friend.run("contact", await signUp(me, name));
  friend.run("id", "--name", "Ann");
  const text = friend.run(
    "league",
    "new",
    "<b>Cup",
    "--game",
    "draughtagons2",
    "--double",
    "--players",
    `${name},ann`,
  );
  await me.open(text);
  assert.match(await me.text("#league"), /^<b>Cup[^]*Start your game against Ann[^]*1\. <i>Fay<\/i>/);
  await inspect(me.page, "league");
  await me.press("Start your game");
  assert.match(await me.text("#league-place"), /pairing 1 of the league <b>Cup/);
  await me.play("H8-G7");
  await inspect(me.page, "league-game");
  await me.press("Table");
  await me.press("Send your game");
  assert.match(await me.text("body"), /your league's group/);
  const first = friend.verify(await me.send());
  await me.page.goBack();
  await me.waitToRead(/nothing to start or answer/, "#league");

  const list = new MailingList();
  list.write(friend.run("apply", friend.run("league", "play", text, "2"), "H8-G7"), new Date(2020, 2, 2));
  await me.dropFiles(list.mails[0], "Nothing else.");
  assert.match(await me.text(), /From Ann|Ann/);
  assert.match(await me.text("#league-place"), /overdue/);
  await me.press("Your games");
  assert.match(await me.text("#home .row.yours[data-name]"), /overdue/);
  assert.doesNotMatch(await me.text(`[data-name="${first.id}"]`), /overdue/);
  await inspect(me.page, "league-home");

  const ruling = friend.run("league", "rule", text, "1", "draw");
  await me.give(ruling.replace(",02,0001,fin", ",00,0001,fin"));
  assert.match(await me.dialog("That did not work"), /changed after signing/);
  await me.give(ruling.slice(0, 150));
  await me.give(ruling.slice(150));
  assert.match(await me.text("#league"), /ruled drawn \(ruling 1\)/);
  await me.press("Put this league away");
  assert.doesNotMatch(await me.text("#home"), /Leagues/);
  assert.match(await me.text(`[data-name="${first.id}"]`), /Closed by a ruling/);
});
