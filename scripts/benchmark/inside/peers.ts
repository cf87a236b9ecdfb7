import type { Arguments, Driver } from "./truepoint.js";

// The two packages are installed beside the bundle of this file, and only for the benchmark. These are the parts in use.
interface Found {
  name: string;
  bounds: { width: number } | null;
}

type Locator = Record<string, (value?: unknown) => Promise<unknown>> & { elements(): Promise<Found[]> };

interface Xa11y {
  App: {
    byPid(pid: number): Promise<{ locator(selector: string): Locator; dump(): Promise<string> }>;
    list(): Promise<{ name: string }[]>;
  };
}

interface CuaResult {
  text: string;
  structuredJson?: string;
  isError: boolean;
}

interface Cua {
  CuaDriver: { create(options: undefined): { callTool(name: string, json: string): Promise<CuaResult> } };
}

const load = <Module>(name: string): Promise<Module> => import(name) as Promise<Module>;

/** A name is one of the cases below, or else a method of a locator. */
export async function xa11y(): Promise<Driver> {
  const { App } = await load<Xa11y>("@crowecawcaw/xa11y");
  async function call(name: string, { pid, selector, value }: Arguments): Promise<unknown> {
    if (name === "list") return (await App.list()).map((app) => app.name);
    const app = await App.byPid(Number(pid));
    if (name === "dump") return app.dump();
    const locator = app.locator(String(selector));
    if (name !== "elements") return locator[name]?.(value).then(() => "done");
    return { elements: (await locator.elements()).map(({ name, bounds }) => ({ name, bounds })) };
  }
  return async (name, args) => () => call(name, args);
}

/** A name is one of its tools. The id of a process's window is looked up ahead, where `window_id` is null. */
export async function cuaDriver(): Promise<Driver> {
  const driver = (await load<Cua>("@trycua/cua-driver")).CuaDriver.create(undefined);
  async function call(tool: string, args: Arguments): Promise<string> {
    const { text, structuredJson, isError } = await driver.callTool(tool, JSON.stringify(args));
    if (isError) throw new Error(text);
    return structuredJson ?? text;
  }
  async function windowOf(pid: unknown): Promise<number | undefined> {
    const { windows } = JSON.parse(await call("list_windows", { pid })) as { windows: { window_id: number }[] };
    return windows[0]?.window_id;
  }
  return async (name, given) => {
    const args = given.window_id === null ? { ...given, window_id: await windowOf(given.pid) } : given;
    return () => call(name, args);
  };
}
