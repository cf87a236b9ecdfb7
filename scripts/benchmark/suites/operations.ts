import { operationNames } from "../../../src/contract/operations.js";
import { say } from "../../lab/host/progress.js";
import { frontends } from "../contenders.js";
import type { Ledger } from "../ledger.js";
import { picturePath } from "../protocol.js";
import { type Call, type Calls, race, type Work } from "../race.js";
import type { Points, Stage } from "../stage.js";
import { click, nextButton, onDesktop, rawInput, showsLastClick, target, typeByName, windowState } from "../works.js";

type More = Omit<Calls, "truepoint"> & Pick<Call, "check">;

function work(name: string, args: Call["args"], says?: Call["says"], { check, ...more }: More = {}): Work {
  return { label: `\`${name}\``, calls: () => ({ truepoint: { name, args, says, check }, ...more }) };
}

const varying = (name: string, make: (turn: number) => Work): Work => ({
  label: `\`${name}\``,
  calls: (turn) => make(turn).calls(turn),
});

function looks(stage: Stage, ledger: Ledger, points: Points): Work[] {
  const { pid, place } = ledger;
  const [book, status] = [/Book/, (): RegExp => new RegExp(ledger.status)];
  const check = showsLastClick(stage, ledger);
  const annotated = work("screenshot", { path: picturePath, annotate: true }, book);
  return [
    work("status", {}, new RegExp(stage.lab.name)),
    work("monitors", {}, /1600/, { "cua-driver": { name: "get_screen_size", says: /1600/ } }),
    work("windows", {}, /Ledger/, { "cua-driver": { name: "list_windows", says: /Ledger/ } }),
    work("apps", {}, /ledger/, {
      "cua-driver": { name: "list_apps", says: new RegExp(`${pid}`) },
      xa11y: { name: "list", says: /ledger/ },
    }),
    work("shell", {}, stage.lab.name === "gnome" ? /panel/ : /not_listed|does not list/),
    work("screenshot", { path: picturePath }, /1600/, { check }),
    { ...annotated, label: "`screenshot --annotate`" },
    work("zoom", { region: `${place.x},${place.y},${place.x + 400},${place.y + 300}`, path: picturePath }, /\d{3}/),
    work("at", { target: target(points.Book) }, book),
    work("snapshot", { pid }, status, {
      "cua-driver": { ...windowState(pid), says: book },
      xa11y: { name: "dump", args: { pid }, says: book },
    }),
    work("find", { target: "button", pid }, book, {
      xa11y: { name: "elements", args: { pid, selector: "button" }, says: book },
    }),
    work("read", { target: "table", range: "A2:D3", pid }, /Payee 3/),
    work("extract", { target: "button", pid }, /Undo/),
    work("wait", { target: 'button "Book"', pid }, book, {
      xa11y: { name: "waitVisible", args: { pid, selector: 'button[name="Book"]' } },
    }),
  ];
}

function acts(stage: Stage, ledger: Ledger, points: Points): Work[] {
  const { pid } = ledger;
  const status = (): RegExp => new RegExp(ledger.status);
  const pad = (turn: number): string => target(ledger.onPad(turn));
  const [from, to] = [ledger.onPad(0), ledger.onPad(5)].map(({ x, y }) => ({ x: x + 300, y })) as [
    Points["Book"],
    Points["Book"],
  ];
  const then = (what: string, more: Partial<Call>): Work =>
    click(`\`click --then ${what}\``, ledger, null, { ...more, args: { then: what, ...more.args } });
  let handle = "";
  const noteHandle = (said: string): string | undefined => {
    handle = /[0-9a-f]{12}/.exec(said)?.[0] ?? "";
    return handle ? undefined : "no handle";
  };
  return [
    click("`click` by name", ledger, null),
    work("events_start", { pid }, undefined, { check: noteHandle }),
    click("`click` on a point", ledger, points),
    varying("events_poll", () => work("events_poll", { handle }, /booked/)),
    varying("events_stop", () => work("events_stop", { handle })),
    ...rawInput(stage, ledger, points),
    work("pointer", {}, new RegExp(`${points.Note.x}\\D+${points.Note.y}`)),
    typeByName(ledger),
    work("act", { verb: "toggle", target: 'checkbox "Keep"' }, /confirmed/, {
      logs: "toggle",
      xa11y: { name: "toggle", args: { pid, selector: "check_box" } },
    }),
    varying("down", (turn) => work("down", { target: pad(turn + 2) }, /raw/, { logs: "press" })),
    varying("up", (turn) => work("up", { target: pad(turn + 2) }, /raw/, { logs: "release" })),
    work("drag", { from: target(from), to: target(to) }, /raw/, {
      logs: "release",
      "cua-driver": onDesktop("drag", { from_x: from.x, from_y: from.y, to_x: to.x, to_y: to.y }),
    }),
    work("menu", { path: "File > Post" }, /Post/, {
      logs: "click Post",
      "cua-driver": { name: "invoke_menu", args: { pid, window_id: null, path: ["File", "Post"] }, asksConsent: true },
    }),
    then("screenshot", { args: { thenPath: picturePath }, check: showsLastClick(stage, ledger) }),
    then("snapshot", {}),
    then("diff", {}),
    click("`click --verify`", ledger, null, { args: { verify: true } }),
    varying("run", () => {
      const name = nextButton(ledger);
      const steps = [
        { action: "click", target: `button "${name}"` },
        { action: "read", target: 'text "booked"' },
      ];
      return work("run", { plan: { version: 1, steps } }, status, { logs: `click ${name}` });
    }),
    varying("copy", (turn) =>
      work("copy", { text: `copy ${turn}` }, /confirmed/, {
        "cua-driver": { name: "clipboard_write", args: { text: `copy ${turn}` } },
      }),
    ),
    varying("clipboard", (turn) => {
      const says = new RegExp(`copy ${turn}`);
      return work("clipboard", {}, says, {
        "cua-driver": { name: "clipboard_read", args: { include_text: true }, says },
      });
    }),
    work("workspace", {}, /1/),
  ];
}

/** Every operation, on a small GTK 3 window. */
export async function timeOperations(stage: Stage): Promise<void> {
  if (!stage.wants("operations") || !stage.chosen.toolkit.includes("gtk3")) return;
  const subject = "A small window";
  const names = [...frontends, "cua-driver", "xa11y"] as const;
  await stage.withLedger("gtk3", { nodes: 400 }, async (ledger, points) => {
    const opening = [work("open", { app: "mousepad" }, /confirmed/), work("close", { app: "mousepad" }, /confirmed/)];
    const [seeing, acting] = [looks(stage, ledger, points), acts(stage, ledger, points)];
    stage.record(subject, await race(stage, names, seeing, { ledger, rounds: 3, budgetMs: 300 }));
    stage.record(subject, await race(stage, names, acting, { ledger, rounds: 1 }));
    stage.record(subject, await race(stage, frontends, opening, { rounds: 1 }));
    const timed = [...seeing, ...acting, ...opening].map((each) => each.calls(0).truepoint?.name);
    const left = operationNames.filter((name) => !timed.includes(name));
    if (left.length > 0) say(`These operations are not timed: ${left.join(", ")}.`);
  });
}
