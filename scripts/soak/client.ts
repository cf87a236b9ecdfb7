import type { Connection } from "../../src/index.js";
import type { Ledger } from "../benchmark/ledger.js";
import { target } from "../benchmark/works.js";
import type { Random } from "../survey/random.js";

/** A ledger, and what it must have logged. */
export class Account {
  readonly #sent = new Map<string, number>();
  readonly #texts = new Set<string>();

  constructor(
    readonly ledger: Ledger,
    /** The point of its Book button. */
    readonly book: string,
  ) {}

  get acts(): number {
    return [...this.#sent.values()].reduce((sum, count) => sum + count, this.#texts.size);
  }

  expect(event: string): void {
    this.#sent.set(event, (this.#sent.get(event) ?? 0) + 1);
  }

  /** No text is the start of another. */
  nextText(): string {
    const text = `t${this.#texts.size}x`;
    this.#texts.add(text);
    return text;
  }

  /** The acts that were lost or doubled. */
  async faults(): Promise<string[]> {
    const { ledger } = this;
    await ledger.tell("sync");
    const count = (event: string, value?: string): number =>
      ledger.log.filter((entry) => entry.event === event && (value === undefined || entry.value === value)).length;
    const miscounted = ["click Book", "click Undo", "toggle", "press", "release"].flatMap((event) => {
      const [sent, logged] = [this.#sent.get(event) ?? 0, count(event)];
      return sent === logged ? [] : `${event}: ${sent} sent, and ${logged} logged`;
    });
    const lost = [...this.#texts].filter((text) => count("text", text) !== 1);
    const garbled = ledger.log.filter(({ event, value }) => event === "text" && !/^(t(\d+x?)?)?$/.test(String(value)));
    const faults = [
      ...miscounted,
      ...lost.map((text) => `${text} was logged ${count("text", text)} times`),
      ...garbled.map(({ value }) => `its field held ${value}`),
    ];
    return faults.map((fault) => `${ledger.toolkit}: ${fault}.`);
  }
}

type Step = (desktop: Connection, account: Account, random: Random) => Promise<unknown>;

async function saying(pattern: RegExp, answer: Promise<unknown>): Promise<void> {
  const said = JSON.stringify(await answer);
  if (!pattern.test(said)) throw new Error(`The answer lacks ${pattern}: ${said.slice(0, 2000)}`);
}

const scopeOf = ({ ledger }: Account): { pid: number } => ({ pid: ledger.pid });

function act(events: string[], send: Step): Step {
  return async (desktop, account, random) => {
    await send(desktop, account, random);
    for (const event of events) account.expect(event);
  };
}

/** Each with how often it comes among a hundred. These are right while another window covers the app. */
export const searches: Record<string, [number, Step]> = {
  windows: [22, (desktop, { ledger }) => saying(new RegExp(ledger.title), desktop.windows())],
  apps: [6, (desktop, { ledger }) => saying(new RegExp(`${ledger.pid}`), desktop.apps())],
  status: [6, (desktop) => saying(/"locked":false/, desktop.status())],
  find: [8, (desktop, account) => saying(/"Undo"/, desktop.find("button", scopeOf(account)))],
  read: [6, (desktop, account) => saying(/"Book"/, desktop.read('button "Book"', scopeOf(account)))],
  wait: [4, (desktop, account) => saying(/"Keep"/, desktop.wait('checkbox "Keep"', scopeOf(account)))],
  snapshot: [4, (desktop, account) => saying(/booked/, desktop.snapshot(scopeOf(account)))],
  screenshot: [1, (desktop) => saying(/"width":1600/, desktop.screenshot("/tmp/soak.jpg", { scale: 1 }))],
  events: [2, async (desktop, account) => desktop.events_stop((await desktop.events_start(scopeOf(account))).handle)],
};

export const steps: Record<string, [number, Step]> = {
  ...searches,
  at: [31, (desktop, { book }) => saying(/"Book"/, desktop.at(book))],
  "click on a point": [3, act(["click Book"], (desktop, { book }) => desktop.click(book))],
  "click by name": [2, act(["click Undo"], (desktop, account) => desktop.click('button "Undo"', scopeOf(account)))],
  "click on the pad": [
    3,
    act(["press", "release"], (desktop, { ledger }, random) => desktop.click(target(ledger.onPad(random.int(0, 5))))),
  ],
  toggle: [1, act(["toggle"], (desktop, account) => desktop.act("toggle", 'checkbox "Keep"', scopeOf(account)))],
  type: [
    1,
    (desktop, account) =>
      desktop.type(account.nextText(), { into: 'textbox "Note"', replace: true, ...scopeOf(account) }),
  ],
};
