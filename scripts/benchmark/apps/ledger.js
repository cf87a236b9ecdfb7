/** ledger.js table|article TITLE ROWS: the ledger as a page in Chromium. See ledger.py. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { browserCommand } from "../../../test/witness/web/browsers.js";

const [shape, title, rows] = process.argv.slice(2);
const numbers = Array.from({ length: Number(rows) }, (_, index) => index + 1);
/** A link into the page itself would have the browser look through all the others as it loads. */
const link = (words) => `<a href="/${words.replace(" ", "/")}">${words}</a>`;

/** Each row and each paragraph is ten nodes. */
const bodies = {
  table() {
    const row = (n) => `<tr><td>${n}<td>Payee ${n}<td>Town ${n % 97}<td>${n % 1000}.25 <button>Audit ${n}</button>`;
    return `<table border="1" width="100%"><tr><th>Number<th>Payee<th>Town<th>Amount${numbers.map(row).join("")}</table>`;
  },
  article() {
    const paragraph = (n) =>
      `<p>Entry ${n} was paid to ${link(`Payee ${n}`)} of ${link(`Town ${n % 97}`)}, as the minutes of that year's ` +
      `meeting have it, and no objection to it was raised at the time. <button>Audit ${n}</button> Filed.`;
    return numbers.map(paragraph).join("");
  },
};

// The button that floats over the page is written in the middle of its content, which is far out of view.
const content = bodies[shape]().replace(
  `<button>Audit ${Math.ceil(rows / 2)}</button>`,
  `$&<button style="position: fixed; right: 20px; bottom: 20px">Help</button>`,
);
const page = `<!doctype html><meta charset="utf-8"><title>${title}</title>
<body style="font: 15px sans-serif; margin: 0">
<header style="position: sticky; top: 0; background: white">
<p style="margin: 0; padding: 8px"><button>Book</button> <button>Undo</button> <input aria-label="Note">
<label><input type="checkbox">Keep</label> <span id="status">Nothing booked</span></p>
<div id="pad" style="height: 70px; background: #e02020"></div></header>
<main>${content}</main>
<script>${readFileSync(new URL("ledger-page.js", import.meta.url))}</script>`;

// The window gets its size while it is empty, since laying a long page out again takes as long as loading it.
const waiting = `<title>${title}</title><script>new EventSource("/commands").onmessage = ({ data }) =>
  data === "load" ? location.replace("/ledger") : fetch("/log", { method: "POST", body: '{"event":"ready"}' })</script>`;
const pages = { "/": waiting, "/ledger": page };

let commands;
const server = createServer(async (request, response) => {
  if (request.url === "/commands") {
    commands = response.writeHead(200, { "content-type": "text/event-stream" });
    commands.write("data: start\n\n");
  } else if (request.url === "/log") {
    const entry = await json(request);
    console.log(JSON.stringify(entry.event === "ready" ? { ...entry, value: browser.pid } : entry));
    response.end();
  } else response.writeHead(200, { "content-type": "text/html" }).end(pages[request.url] ?? "");
});
await once(server.listen(0, "127.0.0.1"), "listening");

const url = `http://127.0.0.1:${server.address().port}/`;
const flags = ["--ozone-platform=wayland", "--force-renderer-accessibility"];
const command = browserCommand("chromium", mkdtempSync("/tmp/ledger-"), url, { width: 780, height: 900 }, flags);
const browser = spawn(...command, { stdio: ["ignore", 2, 2] });
browser.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
for await (const line of createInterface({ input: process.stdin })) commands.write(`data: ${line}\n\n`);
browser.kill();
