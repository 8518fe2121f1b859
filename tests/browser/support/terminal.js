// A friend who plays with the real `pbm` program, and gets nothing from the page but text.
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";

import { setting } from "./browser.js";

/**
 * @typedef {object} State Some of what `pbm verify --json` prints.
 * @property {string} id
 * @property {string} code
 * @property {string} creator
 * @property {string} dice
 * @property {number} turns
 * @property {string | null} result
 * @property {string | null} to_move
 * @property {string | null} awaits
 * @property {Record<string, string | number>} options
 * @property {Record<string, string>} board
 */

/** A new folder, which tests/browser/run clears away. */
export const scratchFolder = () => mkdtempSync(join(setting("PAGES"), "scratch-"));

export class Terminal {
  home = scratchFolder();

  /**
   * Runs pbm, and gives what it prints for a program to read. It throws unless pbm succeeds.
   * @param {string[]} words
   */
  run(...words) {
    const env = { ...process.env, PBM_HOME: this.home };
    const { status, stdout, stderr } = spawnSync(setting("PBM"), words, { env, encoding: "utf8" });
    if (status !== 0) throw new Error(`pbm ${words.join(" ")} gave status ${status}: ${stderr}`);
    return stdout.trim();
  }

  /** @type {(message: string) => State} */
  verify(message) {
    return JSON.parse(this.run("verify", message, "--json"));
  }

  /** @param {string} message */
  answer(message) {
    return this.run("apply", message, "--bot", "--nodes", "300");
  }

  /**
   * A new game, played until it is the guest's turn.
   * @param {string[]} terms
   */
  invite(...terms) {
    const invitation = this.run("new", ...terms);
    const { to_move, creator } = this.verify(invitation);
    return to_move === creator ? this.answer(invitation) : invitation;
  }
}
