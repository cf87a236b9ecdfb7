import { createReadStream, createWriteStream, openSync } from "node:fs";
import { Link } from "../channel.js";
import { serveClient } from "./client.js";
import { serveProduct } from "./product.js";
import { Session } from "./session.js";

function serve(link: Link, session: Session): void {
  link.on("channel", (channel) => serveClient(channel, session));
  link.greet();
}

const [role, port = ""] = process.argv.slice(2);
if (role === "product") {
  serveProduct();
} else if (role === "machine") {
  // A virtio port can be opened only once.
  const fd = openSync(port, "r+");
  serve(new Link(createReadStream("", { fd }), createWriteStream("", { fd })), new Session(true));
} else {
  // The container, and all in it, ends with this process.
  process.stdin.on("end", () => process.exit(0));
  serve(new Link(process.stdin, process.stdout), new Session(false));
}
