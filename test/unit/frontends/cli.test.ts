import { beforeEach, expect, test, vi } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { parseArguments } from "../../../src/contract/operations.js";
import { Client } from "../../../src/frontends/client/client.js";
import { guide } from "../../../src/frontends/mcp/guide.js";
import { viewToken } from "../../../src/contract/view-token.js";
import { defaultView } from "../../../src/frontends/cli/default-view.js";
import { runCli } from "../../../src/frontends/cli/program.js";
import { resultText } from "../../../src/frontends/text/index.js";

async function cli(...words: string[]) {
  const [out, err] = (["log", "error"] as const).map((stream) =>
    vi
      .spyOn(console, stream)
      .mockImplementation(() => {})
      .mockClear(),
  );
  const status = await runCli(words);
  return { status, stdout: out.mock.calls.join("\n"), stderr: err.mock.calls.join("\n") };
}

// No test may find the desktop of the person who runs it.
beforeEach(() => {
  for (const name of ["WAYLAND_DISPLAY", "DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE"])
    vi.stubEnv(name, undefined);
  vi.stubEnv("XDG_RUNTIME_DIR", "/nonexistent/runtime");
});

test.for([
  [["clik", "1,2"], "Did you mean click?"],
  [["click", "button", "Save"], "A target is one word"],
  [["click", "1;2"], "is not a point"],
  [["click", "1,2", "--timeout", "5"], "with its unit"],
  [["click", "1,2", "--count", "two"], "Expected a number"],
  [["click", "1,2", "--button", "wheel"], '"left"'],
  [["find"], "target"],
  [["screenshot", "picture.bmp"], ".png"],
] as const)("%j is a usage error that says %j", async ([words, hint]) => {
  const { status, stdout, stderr } = await cli(...words);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(hint);
  expect(stderr).toMatch(/^fix: /m);
});

test("with --json a failure is one object on standard output", async () => {
  const { status, stdout, stderr } = await cli("click", "-5,2", "--json");
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  const texts = { message: expect.any(String), fix: expect.stringContaining("WAYLAND_DISPLAY") };
  expect(JSON.parse(stdout)).toEqual({
    error: { kind: "no_desktop", ...texts, sent: "no", condition: null, lastObserved: null, candidates: [], steps: [] },
  });
});

test("an app's title and name cannot command the terminal", () => {
  const bounds = { x: 0, y: 0, width: 9, height: 9 };
  const window = {
    id: "1",
    title: "a\u001b]0;x\u0007\nb\u009b",
    app: "c\u001b[2J\u202e",
    pid: 1,
    bounds,
    workspace: null,
    focused: false,
    visible: true,
  };
  expect(resultText("windows", { windows: [window], total: 1, truncated: false })).toMatch(/^[ -~]+$/);
});

test("a picture's result shows the options that its points need", () => {
  const text = (options: object) =>
    resultText("screenshot", { path: "a.png", width: 8, height: 5, view: viewToken("0123abcd", options) });
  expect(text({ fit: "8x5", cropWindow: "7" })).toMatch(/give each command: --crop-window 7 --fit 8x5$/);
  expect(text({})).not.toContain("give each command");
});

test("TRUEPOINT_VIEW holds view options, and nothing else", () => {
  expect(defaultView({})).toEqual({});
  expect(defaultView({ TRUEPOINT_VIEW: " --fit 8x5 --monitor=DP-1 " })).toEqual({ fit: "8x5", monitor: "DP-1" });
  for (const wrong of ["8x5", "--fit", "--fit big", "--app a", "--help", "--view v --fit 8x5"]) {
    expect(() => defaultView({ TRUEPOINT_VIEW: wrong }), wrong).toThrow(/^TRUEPOINT_VIEW is /);
  }
});

test("skill prints the guide under its front matter", async () => {
  const { status, stdout } = await cli("skill");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^---\nname: truepoint\ndescription: [^\n:]{50,1024}\n---\n\n# /);
  expect(stdout).toContain(guide.trimEnd());
});

test.for([...guide.matchAll(/`truepoint ([^`]+)`/g)].map(([, line]) => line))(
  "the guide's %s is understood",
  async (line) => {
    // No test may find the desktop of the person who runs it.
    const call = vi.spyOn(Client.prototype, "call").mockImplementation(async (name, given) => {
      parseArguments(name, given);
      throw new TruepointError("no_desktop", "None.", { fix: "" });
    });
    const words = [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word.replace(/^~/, "/home/a"));
    expect((await cli(...words)).stderr).toContain("no_desktop");
    call.mockRestore();
  },
);
