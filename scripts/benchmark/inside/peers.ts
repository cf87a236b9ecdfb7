import type { Buttons } from "../protocol.js";
import type { Works } from "./works.js";

// The two packages are installed beside the bundle of this file, and only for the benchmark. These are the parts in use.
interface Xa11y {
  App: {
    byPid(pid: number): Promise<{
      locator(selector: string): { elements(): Promise<{ name: string; bounds: { width: number } | null }[]> };
    }>;
  };
}

interface Cua {
  CuaDriver: {
    create(options: undefined): { callTool(name: string, json: string): Promise<{ structuredJson: string }> };
  };
}

const load = <Module>(name: string): Promise<Module> => import(name) as Promise<Module>;

export async function xa11y(): Promise<Works> {
  const { App } = await load<Xa11y>("@crowecawcaw/xa11y");
  return {
    async buttons({ pid }): Promise<Buttons> {
      const elements = await (await App.byPid(pid)).locator("button").elements();
      return { buttons: elements.map(({ name, bounds }) => [name, bounds?.width ?? null]) };
    },
  };
}

export async function cuaDriver(): Promise<Works> {
  const driver = (await load<Cua>("@trycua/cua-driver")).CuaDriver.create(undefined);
  const call = async <Result>(tool: string, given: object): Promise<Result> =>
    JSON.parse((await driver.callTool(tool, JSON.stringify(given))).structuredJson) as Result;
  const windows = new Map<number, number | undefined>();
  return {
    async buttons({ pid }): Promise<Buttons> {
      if (!windows.has(pid)) {
        windows.set(
          pid,
          (await call<{ windows: { window_id: number }[] }>("list_windows", { pid })).windows[0]?.window_id,
        );
      }
      const { elements = [] } = await call<{ elements?: { role: string; label: string; frame?: { w: number } }[] }>(
        "get_window_state",
        { pid, window_id: windows.get(pid), include_screenshot: false, max_elements: 50_000, timeout_ms: 120_000 },
      );
      return {
        buttons: elements.filter(({ role }) => role === "button").map(({ label, frame }) => [label, frame?.w ?? null]),
      };
    },
    click: ({ x, y }) => call("click", { scope: "desktop", x, y }),
  };
}
