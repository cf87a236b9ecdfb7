import { expect, test, vi } from "vitest";
import { sandboxOf } from "../../../../src/desktops/apps/sandbox.js";

const scope = "0::/user.slice/user-1000.slice/user@1000.service/app.slice/app-flatpak-org.example.Notes-";
const groups = {
  10: `${scope}77.scope\n`,
  11: `${scope}77.scope\n`,
  12: `${scope}78.scope\n`,
  13: "0::/session-2.scope\n",
};

vi.mock("../../../../src/base/files.js", () => ({ readText: (path: string) => groups[path.split("/")[2]] ?? null }));

test("a Flatpak and its proxy are known by their scope, which another instance does not share", () => {
  const [app, proxy, other, outside] = [10, 11, 12, 13].map(sandboxOf);
  expect([app === proxy, app === other, outside]).toEqual([true, false, null]);
});
