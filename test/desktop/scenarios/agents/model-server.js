// A model's API on the lab's loopback. It prints its port and then each request, and answers with the next line of input.
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

const answers = createInterface(process.stdin)[Symbol.asyncIterator]();
const server = createServer(async (request, response) => {
  console.log(JSON.stringify({ url: request.url, body: await json(request) }));
  response.setHeader("content-type", "application/json").end((await answers.next()).value);
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
