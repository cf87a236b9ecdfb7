import { type OperationName, operations } from "../../contract/operations.js";
import type { Window } from "../../contract/results/common.js";
import type { Answer } from "../../operations/context.js";
import { Client } from "../client/client.js";

/**
 * A connection whose questions are answered on a terminal of the same desktop. The person takes the focus there, before
 * or after a question appears, and what the agent types next would follow it.
 */
export class FocusKeeper extends Client {
  /** Handing the focus back only undoes what asking did, so it is neither asked about nor guarded. */
  readonly #own = new Client(process.env, { guard: { allowPasswordPrompts: true } });
  #agentWindow: string | undefined;
  #terminalWindow: string | undefined;

  override async answer<Name extends OperationName>(
    name: Name,
    given: unknown,
    signal?: AbortSignal,
  ): Promise<Answer<Name>> {
    const answer = await super.answer(name, given, signal);
    if (operations[name].acts) this.#agentWindow = focusedIn(await this.#windows());
    return answer;
  }

  override async close(): Promise<void> {
    await Promise.all([super.close(), this.#own.close()]);
  }

  /** `ask` is told the window that has the focus as far as the agent knows, and which gets it back after a yes. */
  async around(ask: (window: Window | null) => Promise<boolean>): Promise<boolean> {
    const before = await this.#windows();
    if (focusedIn(before) !== this.#terminalWindow) this.#agentWindow = focusedIn(before);
    const agents = ({ id }: Window): boolean => id === this.#agentWindow;
    const yes = await ask(before.find(agents) ?? before.find(({ focused }) => focused) ?? null);

    const after = await this.#windows();
    this.#terminalWindow = focusedIn(after);
    const window = after.find(agents);
    if (yes && window && !window.focused) await this.#own.answer("act", { verb: "activate", target: `#${window.id}` });
    return yes;
  }

  /** Where there is no list, the operation itself will say what is wrong. */
  #windows(): Promise<Window[]> {
    return this.#own.answer("windows", {}).then(
      ({ windows }) => windows,
      () => [],
    );
  }
}

const focusedIn = (windows: Window[]): string | undefined => windows.find(({ focused }) => focused)?.id;
