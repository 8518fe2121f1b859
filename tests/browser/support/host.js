// A static host on this machine.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

/** @import {AddressInfo} from "node:net" */

/** @param {string} file The one page that it serves, whose address it gives. */
export async function host(file) {
  const page = await readFile(file);
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(page));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  server.unref();
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/pbm.html`;
}
