import { rpcOver, type Channel } from "../channel.js";
import { archive, revision } from "../host/revision.js";
import type { Session } from "../host/session.js";
import {
  inMachine,
  patienceMs,
  type AgentFunctions,
  type Arrangement,
  type CommandOptions,
  type DesktopName,
  type Finished,
  type HostFunctions,
  type Monitor,
  type SessionOptions,
} from "../protocol.js";
import { App, type Agent } from "./app.js";
import { remoteDesktop, type RemoteDesktop } from "./product.js";

export interface RunOptions extends CommandOptions {
  input?: string;
  timeoutMs?: number;
}

const killed = 137;

/** One client's hold on a desktop. Without a session of its own, it is attached to one that is kept up. */
export class Lab {
  /** A deadline that suits this desktop's speed. */
  readonly patienceMs: number;
  private readonly agent: Agent;
  private readonly apps = new Map<number, App>();
  private lastId = 0;
  private restarted = false;

  constructor(
    readonly name: DesktopName,
    private readonly channel: Channel,
    private readonly options: SessionOptions = {},
    private readonly session?: Session,
  ) {
    this.patienceMs = patienceMs(name);
    this.agent = rpcOver<AgentFunctions, HostFunctions>(channel, {
      output: (id, stream, text) => this.apps.get(id)?.receive(stream, text),
      exited: (id, exitCode) => {
        this.apps.get(id)?.finish(exitCode);
        this.apps.delete(id);
      },
    });
    channel.on("close", () => this.apps.forEach((app) => app.finish(killed)));
  }

  async run(command: string, args: string[] = [], { input, timeoutMs, env }: RunOptions = {}): Promise<Finished> {
    const app = await this.start(command, args, { env });
    try {
      if (input !== undefined) await app.write(input);
      await app.endInput();
      const exitCode = await app.waitForExit(timeoutMs);
      return { stdout: app.stdout, stderr: app.stderr, exitCode };
    } catch (error) {
      await app.stop();
      throw error;
    }
  }

  async start(command: string, args: string[] = [], options: CommandOptions = {}): Promise<App> {
    const id = ++this.lastId;
    const app = new App(this.agent, id, [command, ...args].join(" ").slice(0, 100), this.patienceMs);
    this.apps.set(id, app);
    app.pid = await this.agent.start(id, command, args, options);
    return app;
  }

  /** `options` go to the product's `connect()`, which runs in a new process with the given environment. */
  async connect(options?: unknown, { env = {} }: CommandOptions = {}): Promise<RemoteDesktop> {
    const id = ++this.lastId;
    await this.agent.connect(id, options, env);
    return remoteDesktop(this.agent, id);
  }

  async readFile(path: string): Promise<Buffer> {
    return Buffer.from(await this.agent.readFile(path), "base64");
  }

  writeFile(path: string, data: string | Uint8Array): Promise<void> {
    return this.agent.writeFile(path, Buffer.from(data).toString("base64"));
  }

  /** A PNG of the whole desktop, taken without the product. */
  async look(): Promise<Buffer> {
    return Buffer.from(await this.agent.look(), "base64");
  }

  setMonitors(monitors: Monitor[] = []): Promise<void> {
    return this.agent.setMonitors(monitors);
  }

  /** The window is the one with this title, or else one whose title starts with it, as a browser's does. */
  arrange(windowTitle: string, arrangement: Arrangement): Promise<void> {
    return this.agent.arrange(windowTitle, arrangement);
  }

  lock(): Promise<void> {
    return this.agent.lock();
  }

  unlock(): Promise<void> {
    return this.agent.unlock();
  }

  /** Starts the compositor anew, which ends its apps. */
  restart(options: SessionOptions = {}): Promise<void> {
    this.restarted = true;
    return this.agent.boot(this.name, { ...this.options, ...options });
  }

  /** Picks up a rebuilt `dist`, and ends a service that runs the old one. `startLab` does this too. */
  async refresh(): Promise<void> {
    const current = await revision();
    if ((await this.agent.revision()) === current) return;
    await this.agent.adopt(current, inMachine(this.name) ? await archive() : undefined);
  }

  async stop(): Promise<void> {
    try {
      if (this.session || this.agent.$closed) return;
      await this.agent.release();
      if (this.restarted) await this.restart();
    } finally {
      this.channel.close();
      await this.session?.stop();
    }
  }
}
