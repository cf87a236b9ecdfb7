import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openHyprland } from "../../../../src/desktops/hyprland/index.js";
import { HyprlandIpc } from "../../../../src/desktops/hyprland/ipc.js";
import { type Layer, queries } from "../../../../src/desktops/hyprland/replies.js";
import { listen, runtimeFolder } from "../sockets.js";
import recorded from "./replies-0.55.json" with { type: "json" };

const promptPid = 666;

vi.mock("../../../../src/base/processes.js", async (original) => ({
  ...(await original<object>()),
  ancestorsOf: (pid: number) => [pid],
  commandLineOf: (pid: number) => (pid === promptPid ? ["fuzzel", "--password"] : ["app"]),
}));

const defaults = { no_screen_share: false, stay_focused: false, no_focus: false, decorate: true, border_size: 1 };

interface State {
  /** By the window's title. */
  rules?: Record<string, Partial<typeof defaults>>;
  overlays?: (Partial<Layer> & { interactivity?: number })[];
  release?: "0.50" | "0.52";
  lua?: boolean;
}

/** A Hyprland with the recorded windows and bar. */
async function fakeHyprland({ rules = {}, overlays = [], release, lua = !release }: State) {
  const layers = overlays.map((each, at) => ({ address: `0xa${at}`, x: 0, y: 0, w: 1600, h: 1000, pid: 7, ...each }));
  const answers: Record<string, unknown> = {
    ...recorded,
    layers: { "Virtual-1": { levels: { ...recorded.layers["Virtual-1"].levels, 3: layers } } },
  };

  function getprop(selector: string, name: string): string {
    if (release === "0.50") return "unknown request";
    const { title } = recorded.clients.find(({ address }) => `address:${address}` === selector)!;
    const properties = Object.entries({ ...defaults, ...rules[title] });
    const known = release
      ? properties.flatMap(([key, value]) => (key === "stay_focused" ? [] : [[key.replaceAll("_", ""), value]]))
      : properties;
    return String(Object.fromEntries(known)[name] ?? "prop not found");
  }

  function reply(request: string): string {
    const [command, selector, name] = request.split(" ");
    if (command === "getprop") return getprop(selector, name);
    if (command === "eval") {
      if (!lua) return "eval is only supported with the lua config manager";
      return `error: layers${layers.map((each) => ` ${each.address}=${each.interactivity ?? 0}`).join("")}`;
    }
    const query = Object.entries(queries).find(([, [text]]) => `j/${text}` === request);
    return query ? JSON.stringify(answers[query[0]]) : "unknown request";
  }

  const runtime = await runtimeFolder();
  const folder = `${runtime}/hypr/abc`;
  const batches: string[] = [];
  await listen(`${folder}/.socket.sock`, (socket) =>
    socket.once("data", (batch) => {
      batches.push(String(batch));
      socket.end(String(batch).replace("[[BATCH]]", "").trim().split(";").map(reply).join("\n\n\n"));
    }),
  );
  const env = { XDG_RUNTIME_DIR: runtime, WAYLAND_DISPLAY: "wayland-1", HYPRLAND_INSTANCE_SIGNATURE: "abc" };
  const desktop = openHyprland(env);
  onTestFinished(() => desktop.close());
  return { desktop, batches, folder };
}

const sceneWith = async (state: State) => (await fakeHyprland(state)).desktop.scene();
const order = async (state: State) => (await sceneWith(state)).surfaces.map((each) => each.title || each.app);

describe("window rules", () => {
  test.for([
    [undefined, ["floating"]],
    ["0.52", ["floating"]],
    ["0.50", []],
  ] as const)("no_screen_share makes a window secret, as far as release %s tells", async ([release, secret]) => {
    const { surfaces } = await sceneWith({ release, rules: { floating: { no_screen_share: true } } });
    expect(surfaces.filter((each) => each.secret).map(({ title }) => title)).toEqual(secret);
  });

  test("a border is the window's own", async () => {
    const left = async (floating: object) => (await sceneWith({ rules: { floating } })).surfaces[1].bounds.x;
    expect([await left({ border_size: 5 }), await left({ decorate: false })]).toEqual([95, 100]);
  });

  test("the pointer meets a no_focus window last", async () => {
    expect(await order({ rules: { floating: { no_focus: true } } })).toEqual(["waybar", "tiled", "floating"]);
  });

  test("a stay_focused window is on top, and its app takes the clicks beside it", async () => {
    const { surfaces, monitors } = await sceneWith({ rules: { tiled: { stay_focused: true, no_screen_share: true } } });
    expect(surfaces).toMatchObject([
      { title: "tiled" },
      { kind: "panel", app: surfaces[0].app, bounds: monitors[0].bounds, secret: true },
      { app: "waybar" },
      { title: "floating" },
    ]);
  });
});

describe("layers", () => {
  test.for(["omarchy-notifications", "unlisted"])(
    "%s may let clicks through, and a bar does not",
    async (namespace) => {
      const { surfaces, grab } = await sceneWith({ overlays: [{ namespace }] });
      expect(surfaces.filter((each) => each.mayPassInput).map(({ app }) => app)).toEqual([namespace]);
      expect(grab).toBeNull();
    },
  );

  test.for<[string, string, number, boolean, string | null]>([
    ["any exclusive layer is a grab", "unlisted", 1, true, "unlisted"],
    ["a launcher is a grab under the old config syntax", "walker", 1, false, "walker"],
    ["a launcher that takes the keyboard on demand is a grab", "walker", 2, true, "walker"],
    ["a dock that does is not", "dock", 2, true, null],
    ["a listed layer that has let go of the keyboard is not", "omarchy-keyboard-panel", 0, true, null],
  ])("%s", async ([, namespace, interactivity, lua, grab]) => {
    const scene = await sceneWith({ lua, overlays: [{ namespace, interactivity }] });
    expect([scene.grab, scene.surfaces[0].mayPassInput ?? false]).toEqual([grab, grab === null]);
  });

  test("a launcher in its password mode is a password prompt, also below another grab", async () => {
    const overlays = [
      { namespace: "launcher", interactivity: 1, pid: promptPid },
      { namespace: "rofi", interactivity: 1 },
    ];
    expect((await sceneWith({ overlays })).grab).toMatch(/password prompt/);
  });
});

describe("requests", () => {
  test("a scene like the last takes one batch, and runs no Lua for a bar or Omarchy's notifications", async () => {
    const { desktop, batches } = await fakeHyprland({ overlays: [{ namespace: "omarchy-notifications" }] });
    await desktop.scene();
    batches.length = 0;
    await desktop.scene();
    expect(batches).toEqual([expect.not.stringContaining("eval")]);
  });

  test.for([1023, 2046])("none is %i bytes long, which would freeze Hyprland", async (length) => {
    const { folder, batches } = await fakeHyprland({});
    await new HyprlandIpc(folder).batch(["x".repeat(length - "[[BATCH]]".length)]);
    expect(batches[0].length % 1023).not.toBe(0);
  });
});
