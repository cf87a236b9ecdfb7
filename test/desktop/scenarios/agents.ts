import type { Toolkit } from "../../witness/spec.js";
import type { Scenario } from "../harness/scenario.js";
import { blue, green, purple, red } from "../harness/widgets.js";
import { journey, showForm } from "./agents/journey.js";
import { mcpHands } from "./agents/mcp-client.js";
import { claude, gemini, openai, type ScriptedModel } from "./agents/scripted-models.js";

const does = "sends a form, drags a slider and scrolls a list";

const example = (vendor: string, toolkit: Toolkit, model: ScriptedModel): Scenario => ({
  name: `the example loop for ${vendor}, under a scripted model, ${does}`,
  desktops: ["sway"],
  toolkits: [toolkit],
  async run(bench) {
    await showForm(bench);
    const hands = await model(bench.lab);
    // The loop's turns are counted, so none is spent on waiting for the first paint.
    await bench.see([red, green, blue, purple]);
    await journey(bench, hands, "Ada Lovelace");
    await hands.end();
  },
});

export const agents: Scenario[] = [
  {
    name: `the official MCP client ${does}`,
    desktops: ["sway", "gnome", "x11", "hyprland"],
    toolkits: ["qt"],
    async run(bench) {
      const [hands] = await Promise.all([mcpHands(bench.lab), showForm(bench)]);
      await journey(bench, hands, "Ada");
    },
  },
  example("Claude", "qt", claude),
  example("OpenAI", "chromium", openai),
  example("Gemini", "qt", gemini),
];
