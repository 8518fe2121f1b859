// One test at the playing page: a browser profile that has never seen it, and a friend at a terminal.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch, setting, SIZES } from "./browser.js";
import { host } from "./host.js";
import { Terminal } from "./terminal.js";
import { Visitor } from "./visitor.js";

/** @import {Viewport} from "puppeteer-core" */

/**
 * @typedef {object} Sitting
 * @property {Visitor} me
 * @property {Terminal} friend
 * @property {() => Promise<Visitor>} anotherTab
 * @property {() => Promise<Visitor>} anotherBrowser
 * @typedef {{size?: Viewport, address?: string, isHurried?: boolean}} Circumstances
 */

/**
 * Starts a browser for a file of tests. A test also fails if the page reports an error or uses the network.
 * @param {"chromium" | "firefox"} name
 * @param {Circumstances} usual
 */
export async function testsIn(name, usual = {}) {
  const browser = await launch(name);
  const hosted = await host(setting("PAGE"));
  after(() => browser.close());

  /** @type {(title: string, body: (sitting: Sitting) => Promise<void>, circumstances?: Circumstances) => void} */
  return (title, body, circumstances = {}) => {
    const { size = SIZES.desk, address = hosted, isHurried = true } = { ...usual, ...circumstances };
    test(`${name}: ${title}`, async (context) => {
      /** @type {Visitor[]} */
      const visitors = [];
      async function newProfile() {
        const profile = await browser.createBrowserContext();
        context.after(() => profile.close());
        return profile;
      }
      /** @param {import("puppeteer-core").BrowserContext} profile */
      async function tabIn(profile) {
        const visitor = await Visitor.arrive(profile, size, address, isHurried);
        visitors.push(visitor);
        return visitor;
      }
      const profile = await newProfile();
      await body({
        me: await tabIn(profile),
        friend: new Terminal(),
        anotherTab: () => tabIn(profile),
        anotherBrowser: async () => tabIn(await newProfile()),
      });
      assert.deepEqual(
        visitors.flatMap(({ faults }) => faults),
        [],
      );
    });
  };
}

/** @type {(me: Visitor, friend: Terminal, message: string) => Promise<void>} */
export async function assertSameGame(me, friend, message) {
  const { code, board } = friend.verify(message);
  assert.match(await me.text("#seat"), new RegExp(code));
  assert.deepEqual(await me.board(), board);
}

/**
 * The friend invites, and the two then pass text to and fro. Gives the last message.
 * @param {Pick<Sitting, "me" | "friend">} sitting
 * @param {string[]} terms What follows `pbm new`.
 * @param {number} rounds How many turns the page plays, unless the game ends first.
 */
export async function correspond({ me, friend }, terms, rounds = Infinity) {
  let message = friend.invite(...terms);
  await me.open(message);
  assert.match(await me.text("#prompt"), /You are invited/);
  for (let round = 1; ; round += 1) {
    await me.playTurn();
    message = await me.send();
    const { awaits, code } = friend.verify(message);
    assert.match(await me.text("#seat"), new RegExp(code));
    if (awaits === null || round === rounds) return message;
    message = awaits === "reveal" ? friend.run("apply", message, "reveal") : friend.answer(message);
    await me.give(`Your move!\r\n> ${message.replace(/.{60}/g, "$&\r\n> ")}\r\nSent from my desk`);
    if (friend.verify(message).awaits === null) return message;
  }
}

/** @param {Terminal} friend Who has white, and has played H8-G7. */
export const invitationFrom = (friend) => friend.run("apply", friend.run("new", "draughtagons2"), "H8-G7");

/**
 * A game of Draughtagons in which the page has answered an invitation with D1-E1. Gives both messages.
 * @param {Pick<Sitting, "me" | "friend">} sitting
 */
export async function afterFirstTurns({ me, friend }) {
  const invitation = invitationFrom(friend);
  await me.open(invitation);
  await me.play("D1-E1");
  return { invitation, answer: await me.send() };
}
