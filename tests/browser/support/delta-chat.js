// Accounts of the real Delta Chat core, over its JSON-RPC.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { setting } from "./browser.js";
import { eventually, mailServers } from "./mail-servers.js";
import { scratchFolder } from "./terminal.js";

/** @typedef {(method: string, ...params: unknown[]) => Promise<any>} Call */

const SELF = 1;

/** @returns {Call} */
function startCore() {
  const env = { ...process.env, DC_ACCOUNTS_PATH: join(scratchFolder(), "accounts") };
  const core = spawn(join(setting("VENV"), "bin/deltachat-rpc-server"), {
    env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  after(() => core.kill());
  /** @type {((reply: {result?: unknown, error?: {message: string}}) => void)[]} By the request's id. */
  const callers = [];
  createInterface(core.stdout).on("line", (line) => {
    const reply = JSON.parse(line);
    callers[reply.id]?.(reply);
  });
  return (method, ...params) =>
    new Promise((resolve, reject) => {
      core.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: callers.length, method, params })}\n`);
      callers.push(({ result, error }) =>
        error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result),
      );
    });
}

/** Starts the core and its mail servers. Gives a function that makes an account, and a way to call the core as it. */
export async function deltaChat() {
  const openMailbox = await mailServers();
  const core = startCore();
  return async (/** @type {string} */ name) => {
    const id = await core("add_account");
    /** @type {Call} */
    const account = (method, ...params) => core(method, id, ...params);
    await account("set_config", "displayname", name);
    await account("add_or_update_transport", openMailbox(`${name.toLowerCase()}@example.test`));
    await account("start_io");
    return account;
  };
}

/** @type {(sender: Call, others: Call[], file: string) => Promise<number[]>} Gives each one's id of the message. */
export async function sendAppToGroup(sender, others, file) {
  const chat = await sender("create_group_chat", "Games", false);
  for (const other of others) {
    const [contact] = await sender("import_vcard_contents", await other("make_vcard", [SELF]));
    await sender("add_contact_to_chat", chat, contact);
  }
  return [await sender("send_msg", chat, { file }), ...(await Promise.all(others.map(receiveApp)))];
}

/** @param {Call} account It may see a placeholder first, and can send nothing until it has accepted the chat. */
async function receiveApp(account) {
  const app = await eventually("the app", async () => {
    for (const chat of await account("get_chatlist_entries", null, null, null)) {
      for (const id of await account("get_message_ids", chat, false, false)) {
        const message = await account("get_message", id).catch(() => null);
        if (message?.viewType === "Webxdc") return message;
      }
    }
  });
  await account("accept_chat", app.chatId);
  return app.id;
}
