import { Node } from "./node.js";
import { orElse, type Peer, rootPath } from "./peer.js";

export interface Identity {
  readonly name: string;
  /** The toolkit's name, in lower case. */
  readonly toolkit: string;
  /** The toolkit's name and version, as the app gives them. */
  readonly label: string;
  /** The first two numbers of the toolkit's version. */
  readonly major: number;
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
    const [major = 0, minor = 0] = version.split(".").map((part) => Number.parseInt(part));
    return (this.#identity = {
      name,
      toolkit: toolkit.toLowerCase(),
      label: `${toolkit} ${version}`.trim(),
      major,
      minor,
    });
  }
}
