import { type App, inside, type Lab } from "../../lab/index.js";

/** A showing node. They come in the tree's order. */
export interface Seen {
  depth: number;
  role: string;
  roleNumber: number;
  states: string[];
  name?: string;
  text?: string;
  value?: number | null;
  /** As the toolkit gives them, which is good only for telling that something has moved. */
  extents?: string;
}

export class Frozen extends Error {}

/** The program inside a desktop that reads its apps. Each question first waits for the desktop to be idle. */
export class Observer {
  static async start(lab: Lab): Promise<Observer> {
    return new Observer(await lab.start("python3", ["-B", `${inside.checkout}/scripts/survey/observer/observer.py`]));
  }

  /** How many pages had been loaded at the last question. */
  loads = 0;
  private last: Seen[] = [];

  private constructor(private readonly app: App) {}

  /** With `ifTold`, the last reading stands unless an app has sent an event since it began. */
  async read(ifTold = false): Promise<Seen[]> {
    this.last = (await this.ask(ifTold ? "reread" : "read")) ?? this.last;
    return this.last;
  }

  /** Proves that every app answers, and reads none of their trees. */
  async ping(): Promise<Seen[]> {
    await this.ask("ping");
    return [];
  }

  private async ask(command: string): Promise<Seen[] | null> {
    // A long run's readings would fill the memory.
    this.app.lines.length = 0;
    this.app.stdout = "";
    await this.app.write(`${command}\n`);
    const line = await this.app.waitForLine(() => true, { what: "a reading" });
    const answer = JSON.parse(line) as { nodes: Seen[] | null; loads: number } | { frozen: string };
    if ("frozen" in answer) throw new Frozen(answer.frozen);
    this.loads = answer.loads;
    return answer.nodes;
  }
}
