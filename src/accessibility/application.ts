import { Node } from "./node.js";
import { orElse, type Peer, rootPath } from "./peer.js";

export type Toolkit = "gtk3" | "gtk4" | "qt" | "chromium" | "firefox" | "other";

export interface Identity {
  readonly name: string;
  readonly toolkit: Toolkit;
  /** The toolkit's name and version, as the app gives them. */
  readonly label: string;
  /** The second number of the toolkit's version. */
  readonly minor: number;
}

/** An app that has registered for accessibility. It lasts as long as the app's connection. */
export class Application {
  #identity: Identity | null = null;

  constructor(readonly peer: Peer) {}

  root(): Node {
    return new Node(this.peer, rootPath);
  }

  async identity(): Promise<Identity> {
    if (this.#identity) return this.#identity;
    const root = this.root();
    const read = (name: string): Promise<string> => root.property<string>("Application", name).catch(orElse(""));
    const [name, toolkit, version] = await Promise.all([root.name(), read("ToolkitName"), read("Version")]);
    const [label, minor] = [`${toolkit} ${version}`.trim(), Number(version.split(".")[1] ?? 0)];
    return (this.#identity = { name, toolkit: toolkitOf(toolkit, version), label, minor });
  }
}

function toolkitOf(name: string, version: string): Toolkit {
  const major = Number.parseInt(version);
  switch (name.toLowerCase()) {
    case "gtk":
      return major === 3 ? "gtk3" : major === 4 ? "gtk4" : "other";
    case "qt":
      return "qt";
    case "chromium":
      return "chromium";
    case "gecko":
      return "firefox";
    default:
      return "other";
  }
}
