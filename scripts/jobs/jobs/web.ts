import { inside, type Lab } from "../../lab/index.js";
import * as settings from "../../survey/subjects/settings.js";
import { atHome, entry, type Job, outputOf } from "../job.js";

const site = "http://127.0.0.1:8016";

/** It serves the pages, and appends what they post to `~/posted`. */
async function startSite(lab: Lab): Promise<void> {
  const server = await lab.start("node", [
    `${inside.checkout}/scripts/jobs/site/server.js`,
    new URL(site).port,
    atHome("posted"),
  ]);
  await server.waitForLine((line) => line === "ready");
}

export const web: Job[] = [
  {
    name: "order",
    app: "Chromium",
    task: `At ${site}/order.html, order 3 of the cheapest tea for Ada Okafor, with gift wrapping.`,
    files: entry("chromium", "Chromium", `chromium ${settings.chromiumFlags.trim().replace(/\s+/g, " ")} %U`),
    prepare: startSite,
    async work(agent) {
      await agent.run(
        ["open", { app: "chromium", uri: `${site}/order.html` }, /Chromium/],
        ["snapshot", { target: "document" }, /Sencha.*4\.20/],
      );
      await agent.call("click", { target: agent.ref(/"Order Sencha"/) }, /"Quantity"/);
      await agent.run(
        ["type", { into: agent.ref(/textbox "Name"/), text: "Ada Okafor" }, /= "Ada Okafor"/],
        ["type", { into: agent.ref(/spinbutton "Quantity"/), text: "3", replace: true }, /= "?3/],
        ["act", { verb: "check", target: agent.ref(/"Gift wrapping"/) }, /[[ ]checked/],
        ["click", { target: 'button "Place order"' }, /Thank you/],
      );
    },
    isDone: async (lab) => (await outputOf(lab, "cat posted")) === "tea=Sencha&name=Ada+Okafor&quantity=3&gift=on\n",
  },
  {
    name: "tasks",
    app: "Firefox",
    task: `At ${site}/tasks.html, tick off the task about the plumber, add the task Buy stamps, and save.`,
    files: {
      ...settings.firefox,
      ...entry("firefox-esr", "Firefox", `env GNOME_ACCESSIBILITY=1 firefox-esr --profile ${atHome("profile")} %u`),
    },
    prepare: startSite,
    async work(agent) {
      await agent.run(
        ["open", { app: "firefox-esr", uri: `${site}/tasks.html`, timeoutMs: 120_000 }, /Firefox/],
        ["snapshot", { target: 'document "tasks"', timeoutMs: 60_000 }, /plumber/],
      );
      await agent.run(
        ["click", { target: agent.ref(/checkbox "[^"]*plumber/) }, /[[ ]checked/],
        ["type", { into: agent.ref(/textbox "New task"/), text: "Buy stamps\n" }, /checkbox "Buy stamps"/],
        ["click", { target: 'button "Save"' }, /Saved 4 tasks/],
      );
    },
    isDone: async (lab) =>
      (await outputOf(lab, "cat posted")) ===
      "[ ] Water the plants;[x] Call the plumber;[ ] Renew the passport;[ ] Buy stamps\n",
  },
];
