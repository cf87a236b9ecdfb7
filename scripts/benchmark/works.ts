// The pieces of work on a ledger that more than one suite times.
import type { ImagePoint } from "../../src/contract/results/common.js";
import type { Ledger } from "./ledger.js";
import { picturePath } from "./protocol.js";
import type { Call, Work } from "./race.js";
import type { Points, Stage } from "./stage.js";

export const target = ({ x, y }: ImagePoint): string => `${x},${y}`;

/** cua-driver's raw input, in the coordinates of the screen. */
export const onDesktop = (name: string, args: object): Call => ({
  name,
  args: { scope: "desktop", ...args },
  asksConsent: true,
});

export const windowState = (pid: number): Call => ({
  name: "get_window_state",
  args: { pid, window_id: null, include_screenshot: false, max_elements: 50_000, timeout_ms: 120_000 },
});

export function showsLastClick({ lab }: Stage, ledger: Ledger): Call["check"] {
  return async () => {
    const picture = await lab.readFile(picturePath);
    return (await ledger.isCurrentIn(picture)) ? undefined : "a stale picture";
  };
}

/** The button that was not clicked last, since a second click on one is held back until it is no double click. */
export function nextButton({ log }: Ledger): "Book" | "Undo" {
  return log.findLast(({ event }) => event.startsWith("click "))?.event === "click Book" ? "Undo" : "Book";
}

/** A click on a button, by its point if `points` are given. Its answer must have the status that it brought about. */
export function click(label: string, ledger: Ledger, points: Points | null, more: Partial<Call> = {}): Work {
  return {
    label,
    calls() {
      const name = nextButton(ledger);
      const args = { target: points ? target(points[name]) : `button "${name}"`, ...more.args };
      return {
        logs: `click ${name}`,
        truepoint: { name: "click", says: () => new RegExp(ledger.status), ...more, args },
        "cua-driver": points ? onDesktop("click", points[name]) : undefined,
        xa11y:
          points || more.args
            ? undefined
            : { name: "press", args: { pid: ledger.pid, selector: `button[name="${name}"]` } },
      };
    },
  };
}

export function typeByName(ledger: Ledger): Work {
  const check = async (): Promise<string | undefined> => {
    await ledger.tell("sync");
    const last = ledger.log.findLast(({ event }) => event === "text")?.value;
    return String(last).endsWith(word) ? undefined : "the app has another text";
  };
  let word = "";
  return {
    label: "`type` by name",
    calls(turn) {
      word = `w${turn}`;
      return {
        truepoint: { name: "type", args: { text: word, into: 'textbox "Note"' }, says: new RegExp(word), check },
        xa11y: { name: "setValue", args: { pid: ledger.pid, selector: "text_field", value: word }, check },
      };
    },
  };
}

/** Raw input, which cua-driver has too. */
export function rawInput(stage: Stage, ledger: Ledger, points: Points): Work[] {
  const table = ledger.onTable;
  return [
    click("a click", ledger, points, { args: { route: "raw" } }),
    {
      label: "a click that changes nothing",
      calls: (turn) => ({
        logs: "press",
        truepoint: { name: "click", args: { target: target(ledger.onPad(turn)) }, says: /raw/ },
        "cua-driver": onDesktop("click", ledger.onPad(turn)),
      }),
    },
    {
      label: "`move`",
      calls: (turn) => ({
        logs: "move",
        truepoint: { name: "move", args: { target: target(ledger.onPad(turn + 3)) } },
        "cua-driver": onDesktop("move_cursor", ledger.onPad(turn + 3)),
      }),
    },
    {
      label: "`scroll`",
      calls: () => ({
        logs: "scroll",
        truepoint: { name: "scroll", args: { target: target(table), dy: 1 } },
        "cua-driver": onDesktop("scroll", { ...table, direction: "down", amount: 1 }),
      }),
    },
    {
      label: "`key`",
      before: () => stage.call("click", { target: target(points.Note) }),
      calls: () => ({
        logs: "text",
        truepoint: { name: "key", args: { chord: "k" }, says: /confirmed/ },
        "cua-driver": onDesktop("press_key", { key: "k" }),
      }),
    },
  ];
}
