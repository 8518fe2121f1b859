// Dovecot and an SMTP server, on 127.0.0.1 and in a folder of their own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { PATIENCE, setting } from "./browser.js";

/** @import {AddressInfo} from "node:net" */

const HOST = "127.0.0.1";
const PASSWORD = "only-for-this-test";

/** @type {<T>(what: string, look: () => Promise<T | undefined | false>) => Promise<T>} */
export async function eventually(what, look) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}

export async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {number} port */
function answers(port) {
  const socket = connect(port, HOST);
  return once(socket, "data")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

/** @type {(folder: string, port: number) => string} */
function dovecotSettings(folder, port) {
  // Dovecot reads no mail as root, and anyone else cannot change to its own users.
  const isRoot = userInfo().uid === 0;
  const user = isRoot ? "nobody" : userInfo().username;
  const group = execFileSync("id", ["-gn", user], { encoding: "utf8" }).trim();
  const users = [
    `default_internal_user = ${user}`,
    `default_internal_group = ${group}`,
    `default_login_user = ${user}`,
  ];
  return `
${isRoot ? "" : users.join("\n")}
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
listen = ${HOST}
protocols = imap
ssl = no
disable_plaintext_auth = no
first_valid_uid = 1
mail_location = maildir:${folder}/mail/%u
passdb {
  driver = static
  args = password=${PASSWORD}
}
userdb {
  driver = static
  args = uid=${user} gid=${group} home=${folder}/mail/%u
}
service anvil {
  chroot =
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`;
}

/** Starts both for a file of tests. Gives a function that opens a mailbox, and says how to log in to it. */
export async function mailServers() {
  const folder = mkdtempSync(join(tmpdir(), "pbm-mail-"));
  chmodSync(folder, 0o755);
  const [imapPort, smtpPort] = [await freePort(), await freePort()];
  writeFileSync(join(folder, "dovecot.conf"), dovecotSettings(folder, imapPort));
  const smtp = fileURLToPath(new URL("smtp.py", import.meta.url));
  const servers = [
    spawn("/usr/sbin/dovecot", ["-F", "-c", join(folder, "dovecot.conf")], { stdio: "inherit" }),
    spawn(join(setting("VENV"), "bin/python"), [smtp, String(smtpPort), join(folder, "mail")]),
  ];
  const ends = servers.map((server) => once(server, "exit"));
  after(async () => {
    servers.forEach((server) => server.kill());
    await Promise.all(ends);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const port of [imapPort, smtpPort]) await eventually("a mail server", () => answers(port));

  return (/** @type {string} */ addr) => {
    for (const part of ["", "cur", "new", "tmp"]) {
      mkdirSync(join(folder, "mail", addr, part), { recursive: true });
      chmodSync(join(folder, "mail", addr, part), 0o777);
    }
    const imap = { imapServer: HOST, imapPort, imapSecurity: "plain" };
    return { addr, password: PASSWORD, ...imap, smtpServer: HOST, smtpPort, smtpSecurity: "plain" };
  };
}
