import { Accessibility } from "../../accessibility/accessibility.js";
import type { Application } from "../../accessibility/application.js";
import { durationFrom } from "../../contract/duration.js";
import type { StatusResult } from "../../contract/results/observe.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";
import { discoverDesktop } from "../../desktops/discovery/discover.js";
import { backendOf, openDesktop, setupOf } from "../../desktops/registry.js";
import { attempt, type Check, ok, warn } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import { checkOcr } from "../ocr.js";
import { checkApps } from "./apps.js";
import { checkDesktop, type DesktopReport } from "./desktop.js";
import { checkInstalled } from "./installed.js";
import { checkOwnDesktop, checkPrograms } from "./programs.js";
import { checkSwitches } from "./switches.js";
import { checkUinput } from "./uinput.js";

export interface DoctorResult {
  /** No check has failed. There may be warnings. */
  readonly ok: boolean;
  readonly checks: Check[];
}

const appTimeoutMs = 5000;

/** Opens the desktop and the bus itself, so that it has something to say when the service cannot start. */
export async function doctor(
  host: Host,
  askService: () => Promise<StatusResult>,
  skill: string,
): Promise<DoctorResult> {
  let address = null as DesktopAddress | null;
  let status = null as StatusResult | null;
  const found = await attempt("desktop", async () => ok("desktop", (address = await discoverDesktop(host.env)).kind));
  const { checks, scene } = address ? await checkSession(host, address) : { checks: [found], scene: null };
  if (address) checks.push(await attempt("service", async () => checkService((status = await askService()))));
  // Without a desktop to read, the service has no input either, for the reason that is given above.
  checks.push(await checkUinput(scene ? (status?.input ?? null) : null));
  // A desktop of the agent's own turns accessibility on by itself.
  if (!address?.name) checks.push(...(await checkSwitches(host)));
  checks.push(checkOwnDesktop(host), await checkOcr(host), ...(await checkInstalled(host, skill)));

  return {
    ok: checks.every((check) => check.status !== "fail"),
    checks: checks.map((check) => forReport(host, check)),
  };
}

/** Without the person's name, and without the start of a reply that could not be read, which may hold a title. */
function forReport(host: Host, check: Check): Check {
  const message = check.message.replace(/(does not understand): ".*/s, "$1.");
  return { ...check, message: host.short(message), fix: check.fix && host.short(check.fix) };
}

function checkService({ version, paused }: StatusResult): Check {
  const message = `truepoint ${version} is running on Node ${process.versions.node}`;
  return paused
    ? warn("service", `${message}, and is paused.`, "Run `truepoint resume`.")
    : ok("service", `${message}.`);
}

async function checkSession(host: Host, address: DesktopAddress): Promise<DesktopReport> {
  const accessibility = new Accessibility(
    address.name ? address.env : { ...host.env, ...address.env },
    durationFrom(host.env, "TRUEPOINT_APP_TIMEOUT") ?? appTimeoutMs,
  );
  const desktop = await openDesktop(address);
  try {
    const { checks, scene } = await checkDesktop(desktop, address);
    if (backendOf(address.kind).programs.length > 0) checks.push(checkPrograms(host, address.kind));
    checks.push(...((await (await setupOf(address.kind)).checks?.(address)) ?? []));
    let apps = null as Application[] | null;
    checks.push(
      await attempt("bus", async () => {
        apps = await accessibility.applications();
        return ok("bus", "The accessibility bus answers.");
      }),
    );
    const registered = apps;
    if (scene && !scene.placeless && registered)
      checks.push(await attempt("apps", () => checkApps(scene.surfaces, registered), warn));
    return { checks, scene };
  } finally {
    accessibility.close();
    await desktop.close();
  }
}
