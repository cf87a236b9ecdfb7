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

  private constructor(private readonly app: App) {}

  read(): Promise<Seen[]> {
    return this.ask("read");
  }

  /** Proves that every app answers, and reads none of their trees. */
  ping(): Promise<Seen[]> {
    return this.ask("ping");
  }

  private async ask(command: string): Promise<Seen[]> {
    // A long run's readings would fill the memory.
    this.app.lines.length = 0;
    this.app.stdout = "";
    await this.app.write(`${command}\n`);
    const line = await this.app.waitForLine(() => true, { what: "a reading" });
    const answer = JSON.parse(line) as { nodes: Seen[] } | { frozen: string };
    if ("frozen" in answer) throw new Frozen(answer.frozen);
    return answer.nodes;
  }
}
