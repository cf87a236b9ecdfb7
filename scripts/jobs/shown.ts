/** The arguments that name something on the desktop. */
const naming = ["target", "into", "from", "to"];
const address = /^[A-Z]{1,3}\d+$/;

/** What an agent has been told: its task, and the results so far. */
export class Shown {
  #text: string;
  #hasPicture = false;

  constructor(task: string) {
    this.#text = task;
  }

  add(text: string, hasPicture: boolean): void {
    this.#text += `\n${text}`;
    this.#hasPicture ||= hasPicture;
  }

  /** The ref on the latest line that matches. */
  ref(line: RegExp): string {
    const found = this.#text.split("\n").findLast((each) => line.test(each) && /@e\d+/.test(each));
    const ref = found && /@e\d+/.exec(found.slice(line.exec(found)?.index))?.[0];
    if (!ref) throw new Error(`No result has shown a ref for ${line}.`);
    return ref;
  }

  /** Fails if a call uses a ref, a name, a menu item or a point that the agent cannot know. */
  require(tool: string, given: Record<string, unknown>): void {
    const unknown = (what: string): Error => new Error(`${tool} uses ${what}, which nothing has shown.`);
    const targets = naming.flatMap((key) => (typeof given[key] === "string" ? given[key] : []));
    for (const target of targets) {
      const isPoint = /^\d+,\d+$/.test(target);
      if (isPoint && !this.#hasPicture && !this.#text.includes(target)) throw unknown(`the point ${target}`);
      for (const [ref] of target.matchAll(/@e\d+/g)) if (!new RegExp(`${ref}\\b`).test(this.#text)) throw unknown(ref);
    }
    const quoted = targets.flatMap((target) => [...target.matchAll(/"([^"]*)"/g)].map(([, name = ""]) => name));
    const items = tool === "menu" ? String(given.path).split(" > ") : [];
    // A cell's address is worked out from the rows that were read.
    const missing = [...quoted.filter((name) => !address.test(name)), ...items].find(
      (name) => !this.#text.includes(name),
    );
    if (missing !== undefined) throw unknown(JSON.stringify(missing));
  }
}
