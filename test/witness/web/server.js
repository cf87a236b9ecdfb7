/** The web witness: serves the page, opens it in a browser, and stands between it and stdin and stdout. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { browserCommand } from "./browsers.js";

const [browser, ...extraArgs] = process.argv.slice(2);
const files = { "/": "page.html", "/page.js": "page.js", "/widgets.js": "widgets.js", "/popups.js": "popups.js" };
const profile = mkdtempSync(join(tmpdir(), "witness-"));
const replies = new EventEmitter();
/** For each window: its spec, and the stream that carries commands to its page. */
const pages = [];
let browserProcess;
let asking = false;

const print = (event) => console.log(JSON.stringify(event));
const tell = (page, command) => page.stream.write(`data: ${JSON.stringify({ command, spec: page.spec })}\n\n`);

async function handle(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  const index = Number(searchParams.get("window"));
  if (pathname === "/commands") {
    pages[index].stream = response.writeHead(200, { "content-type": "text/event-stream" });
    tell(pages[index], "load");
  } else if (pathname === "/log") {
    for (const event of await json(request)) {
      if (event.event === "error") throw new Error(`The page failed: ${event.message}`);
      if (event.event !== "ready" && event.event !== "sync") print(event);
      else if (asking) replies.emit(`${event.event} ${index}`);
      // The page was reloaded in the browser.
      else print({ ...event, pid: browserProcess.pid });
    }
    response.end();
  } else if (pathname in files) {
    response.writeHead(200, { "content-type": pathname === "/" ? "text/html" : "text/javascript" });
    response.end(readFileSync(new URL(files[pathname], import.meta.url)));
  } else {
    response.writeHead(404).end();
  }
}

function openWindow(index) {
  const url = `http://127.0.0.1:${server.address().port}/?window=${index}`;
  const child = spawn(...browserCommand(browser, profile, url, pages[index].spec, extraArgs), {
    stdio: ["ignore", 2, 2],
  });
  browserProcess ??= child.on("exit", (code, signal) => {
    if (signal) console.error(`${browser} was ended by ${signal}`);
    process.exit(code ?? 1);
  });
}

async function askEach(command, reply) {
  asking = true;
  for (const [index, page] of pages.entries()) {
    if (page.stream) tell(page, command);
    else openWindow(index);
    await once(replies, `${reply} ${index}`);
  }
  asking = false;
  print(reply === "ready" ? { event: reply, pid: browserProcess.pid } : { event: reply });
}

function load(spec) {
  const windows = spec.windows ?? [spec];
  if (windows.length < pages.length) throw new Error("A page cannot close its window; launch another witness.");
  windows.forEach((window, index) => (pages[index] = { ...pages[index], spec: window }));
  return askEach("load", "ready");
}

process.on("SIGTERM", () => (browserProcess ? browserProcess.kill() : process.exit(0)));
process.on("exit", () => {
  browserProcess?.kill();
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
});

const server = createServer(handle);
await once(server.listen(0, "127.0.0.1"), "listening");
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "sync") await askEach("sync", "sync");
  else if (line === "reset") await askEach("load", "ready");
  else if (line.startsWith("load ")) await load(JSON.parse(line.slice("load ".length)));
  else console.error(`Expected sync, reset or load, but got "${line}"`);
}
process.exit(0);
