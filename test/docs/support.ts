import { runsOn, scaleOf } from "../desktop/harness/scenario.js";
import { scenarios } from "../desktop/scenarios/index.js";
import { toolkits } from "../witness/spec.js";
import { desktopNames } from "../../scripts/lab/protocol.js";
import { appsSection } from "./support-apps.js";
import { generated, page, table } from "./markdown.js";

function cell(desktop: (typeof desktopNames)[number], toolkit: (typeof toolkits)[number]): string {
  const rows = scenarios.filter((row) => runsOn(row, desktop, toolkit));
  const extras = [
    rows.some((row) => scaleOf(row, desktop) === 1.25) && "scale 1.25",
    rows.some(({ launch }) => launch?.xwayland) && "XWayland",
    rows.some(({ launch }) => launch?.env?.GDK_SCALE) && "GDK_SCALE=2",
  ].filter(Boolean);
  return rows.length === 0 ? "not tested" : [rows.length, ...extras].join(", ");
}

export function supportPage(): string {
  return page(
    "# Support",
    generated,
    ...appsSection(),
    "Each cell counts the scenarios that `npm test` runs for that desktop and toolkit, and names the conditions that they\ninclude. The judges are the screenshot's colours and the app's own log. [The lab](lab.md) describes the desktops. On kde, a stand-in takes the screenshots.",
    table(
      ["", ...desktopNames],
      toolkits.map((toolkit) => [toolkit, ...desktopNames.map((desktop) => cell(desktop, toolkit))]),
    ),
    "## Scenarios",
    table(
      ["Scenario", "Desktops", "Toolkits"],
      scenarios.map((row) => [
        row.name,
        row.desktops
          .map((name) => (name === "hyprland" && row.onHyprland ? `${name} (${row.onHyprland.join(", ")})` : name))
          .join(", "),
        row.toolkits.join(", "),
      ]),
    ),
  );
}
