/*! This bundle includes noVNC, unchanged, under the Mozilla Public License 2.0. Its source is the npm package @novnc/novnc. */
import RFB from "@novnc/novnc";
import type { ViewState } from "../src/frontends/watch/state.js";

const pollMs = 500;
const modes = {
  live: "Live. You only watch: your keys and clicks do not go in.",
  paused: "Paused. The agent cannot act.",
  control: "You have control. The agent is paused until you end the command.",
  ended: "The live view has ended.",
};

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

let shown: ViewState | null = null;
let hasScreen = false;

/** noVNC passes on the clipboard only where a page asks it to, and this one does not. */
function showScreen({ control }: ViewState): void {
  hasScreen = true;
  byId("screen").replaceChildren();
  const screen = new RFB(byId("screen"), new URL("vnc", location.href).href.replace(/^http/, "ws"));
  Object.assign(screen, { viewOnly: !control, scaleViewport: true, background: "none", qualityLevel: 9 });
  screen.addEventListener("disconnect", () => (hasScreen = false));
}

function showMode(mode: keyof typeof modes): void {
  if (document.body.dataset.mode === mode) return;
  document.body.dataset.mode = mode;
  byId("status").textContent = modes[mode];
  byId("switch").textContent = mode === "paused" ? "Resume" : "Pause";
  byId("switch").hidden = mode === "control" || mode === "ended";
}

function itemOf({ time, text, effect }: ViewState["acts"][number]): HTMLElement {
  const [item, clock] = [document.createElement("li"), document.createElement("time")];
  clock.textContent = new Date(time).toLocaleTimeString();
  item.dataset.effect = effect;
  item.append(clock, text);
  return item;
}

function show(state: ViewState): void {
  if (!hasScreen) showScreen(state);
  showMode(state.control ? "control" : state.paused ? "paused" : "live");
  if (JSON.stringify(state) === JSON.stringify(shown)) return;
  shown = state;
  document.title = `${state.name} · truepoint`;
  byId("name").textContent = state.name;
  byId("none").hidden = state.acts.length > 0;
  byId("acts").replaceChildren(...state.acts.map(itemOf));
}

async function ask(path: string, method: string): Promise<void> {
  const response = await fetch(path, { method }).catch(() => null);
  if (response?.ok) show((await response.json()) as ViewState);
  else showMode("ended");
}

byId("switch").addEventListener("click", () => void ask(shown?.paused ? "resume" : "pause", "POST"));
for (;;) {
  await ask("state", "GET");
  await new Promise((resolve) => setTimeout(resolve, pollMs));
}
