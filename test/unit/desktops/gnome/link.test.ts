import { expect, test } from "vitest";
import { Link } from "../../../../src/desktops/gnome/link.js";
import { listen, runtimeFolder } from "../sockets.js";

async function linkTo(...replies: (string | null)[]) {
  const path = `${await runtimeFolder()}/socket`;
  await listen(path, (socket) => {
    socket.write('{"protocol":1}\n');
    socket.on("data", () => {
      const reply = replies.shift();
      if (reply) socket.write(reply);
      else socket.end();
    });
  });
  return (await Link.open(path))!;
}

test("a refusal leaves the connection usable, and a picture may hold line ends", async () => {
  const link = await linkTo('{"error":"no"}\n', '{"result":null,"bytes":3}\na\nb', '{"result":true,"bytes":0}\n');
  await expect(link.call("plug")).rejects.toThrow(/failed at plug: no/);
  const [picture, focused] = await Promise.all([link.capture(0, 0, 1, 1), link.call("focus", 1)]);
  expect([picture.toString(), focused]).toEqual(["a\nb", true]);
  link.close();
});

test("a connection that ends fails the call, and is then closed", async () => {
  const link = await linkTo(null);
  await expect(link.call("scene")).rejects.toMatchObject({ kind: "platform" });
  expect(link.closed).toBe(true);
});
