import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [port, log] = process.argv.slice(2);
const pages = new Set(["/order.html", "/tasks.html"]);

createServer(async (request, response) => {
  if (request.method === "POST") appendFileSync(log, `${await text(request)}\n`);
  const page = pages.has(request.url) ? readFileSync(new URL(`.${request.url}`, import.meta.url)) : "";
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
}).listen(Number(port), "127.0.0.1", () => console.log("ready"));
