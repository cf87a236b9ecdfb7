import { expect, test } from "vitest";
import { ExtensionConnection } from "../../../../src/desktops/gnome/connection.js";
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
  return (await ExtensionConnection.open(path))!;
}

test("a refusal leaves the connection usable, and a picture may hold line ends", async () => {
  const connection = await linkTo('{"error":"no"}\n', '{"result":null,"bytes":3}\na\nb', '{"result":true,"bytes":0}\n');
  await expect(connection.call("plug")).rejects.toThrow(/failed at plug: no/);
  const [picture, focused] = await Promise.all([
    connection.picture("capture", 0, 0, 1, 1),
    connection.call("focus", 1),
  ]);
  expect([picture.toString(), focused]).toEqual(["a\nb", true]);
  connection.close();
});

test("a connection that ends fails the call, and is then closed", async () => {
  const connection = await linkTo(null);
  await expect(connection.call("scene")).rejects.toMatchObject({ kind: "platform" });
  expect(connection.closed).toBe(true);
});
