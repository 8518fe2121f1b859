// webxdc-dev listens on every interface, and has no option for that. Loaded before it, this keeps it to 127.0.0.1.
import { Server } from "node:net";

const { listen } = Server.prototype;

/** @type {(this: Server, port: number, ...rest: unknown[]) => Server} */
function listenOnLoopback(port, ...rest) {
  const onListening = rest.filter((term) => typeof term === "function");
  return Reflect.apply(listen, this, [port, "127.0.0.1", ...onListening]);
}

Object.assign(Server.prototype, { listen: listenOnLoopback });
