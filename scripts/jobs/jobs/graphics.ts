import sharp from "sharp";
import * as settings from "../../survey/subjects/settings.js";
import { atHome, type Job, uriOf } from "../job.js";

const photo = await sharp({ create: { width: 800, height: 600, channels: 3, background: "teal" } })
  .png()
  .toBuffer();

export const graphics: Job[] = [
  {
    name: "scale",
    app: "GIMP",
    task: "With GIMP, scale ~/photo.png to a width of 400 pixels, and overwrite it.",
    files: { ...settings.gimp, "photo.png": photo },
    async work(agent) {
      await agent.run(
        ["open", { app: "gimp", uri: uriOf("photo.png"), timeoutMs: 170_000 }, /photo.*800x600/],
        ["find", { target: 'menuitem[name^="scale"]' }, /Scale Image/],
        ["find", { target: 'menuitem "overwrite"' }, /Overwrite photo\.png/],
      );
      await agent.call("menu", { path: "Scale Image" }, /= 800/);
      await agent.run(
        ["act", { verb: "set-value", target: agent.ref(/spinbutton.* = 800/), value: "400" }, /= 400/],
        ["click", { target: 'button "Scale"' }, /400x300/],
        ["menu", { path: "Overwrite photo.png" }, { title: /overwritten/ }],
      );
    },
    async isDone(lab) {
      const size = await sharp(await lab.readFile(atHome("photo.png")))
        .metadata()
        .catch(() => null);
      return size?.width === 400 && size.height === 300;
    },
  },
];
