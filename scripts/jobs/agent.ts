import type { Client } from "@modelcontextprotocol/client";
import { setTimeout as sleep } from "node:timers/promises";
import { Shown } from "./shown.js";

/** What shows that a step has worked: something in its result, a window's new title, or that a window has gone. */
export type Proof = RegExp | { title: RegExp } | { gone: string };
export type Step = [tool: string, given: Record<string, unknown>, proof: Proof];

export interface Cost {
  calls: number;
  pictures: number;
  /** Of the results' text. */
  bytes: number;
}

/** How often a result that lacks its proof is followed by a look, and how far apart those are. */
const looks = { most: 6, apartMs: 1500 };
const callMs = 180_000;

/** A scripted agent that works over MCP. It may use only what it has been shown, and must see that each step worked. */
export class Agent {
  readonly cost: Cost = { calls: 0, pictures: 0, bytes: 0 };
  readonly transcript: string[] = [];
  readonly #shown: Shown;

  constructor(
    private readonly client: Client,
    task: string,
  ) {
    this.#shown = new Shown(task);
  }

  /** The ref on the latest line that matches. */
  ref(line: RegExp): string {
    return this.#shown.ref(line);
  }

  /** One call. It gives the text that held the proof. */
  async call(...[tool, given, proof]: Step): Promise<string> {
    this.#shown.require(tool, given);
    return this.#prove(await this.#send(tool, given), proof);
  }

  /** Several steps in one call. None may use what an earlier one of them shows. */
  async run(...steps: Step[]): Promise<string> {
    for (const [tool, given] of steps) this.#shown.require(tool, given);
    const plan = { version: 1, steps: steps.map(([action, given]) => ({ action, ...given })) };
    const parts = this.partsOf(await this.#send("run", { plan }));
    for (const [index, [tool, , proof]] of steps.slice(0, -1).entries()) {
      // What an app does late shows with a later step.
      if (!holds(parts.slice(index).join("\n"), proof))
        throw new Error(`Step ${index + 1}, ${tool}, was not seen to work.`);
    }
    return this.#prove(parts.at(-1) ?? "", (steps.at(-1) as Step)[2]);
  }

  /** Each step's part of a plan's result. */
  protected partsOf(text: string): string[] {
    return text.split(/^\d+\. /m).slice(1);
  }

  /** An app may be later than its act's result. Every further look is counted. */
  async #prove(first: string, proof: Proof): Promise<string> {
    if (holds(first, proof)) return first;
    if ("gone" in proof) {
      const target = `window ${JSON.stringify(proof.gone)}`;
      return this.#send("wait", { target, until: "gone", timeoutMs: looks.most * looks.apartMs });
    }
    for (let look = 0; look < looks.most; look++) {
      await sleep(looks.apartMs);
      const text = await this.#send("title" in proof ? "windows" : "snapshot", {});
      if (holds(text, proof)) return text;
    }
    throw new Error(`Nothing showed ${"title" in proof ? proof.title : proof}.`);
  }

  async #send(name: string, given: Record<string, unknown>): Promise<string> {
    const { content, isError } = await this.client.callTool({ name, arguments: given }, { timeout: callMs });
    const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    const pictures = content.filter(({ type }) => type === "image").length;
    this.cost.calls++;
    this.cost.pictures += pictures;
    this.cost.bytes += Buffer.byteLength(text);
    this.transcript.push(`> ${name} ${JSON.stringify(given)}`, text);
    if (isError) throw new Error(`${name} failed: ${text.split("\n")[0]}`);
    this.#shown.add(text, pictures > 0);
    return text;
  }
}

function holds(text: string, proof: Proof): boolean {
  if (!("gone" in proof)) return ("title" in proof ? proof.title : proof).test(text);
  return text.split("\n").some((line) => line.trimStart().startsWith("- ") && line.includes(proof.gone));
}
