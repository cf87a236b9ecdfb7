import pLimit from "p-limit";
import { TruepointError } from "../../contract/errors.js";
import type { ViewOptions } from "../../contract/options.js";
import { type Approval, type Approve, Client } from "../client/client.js";
import { clientOptions, type ConnectOptions } from "../client/options.js";
import { askOnTerminal } from "./approval.js";
import { FocusKeeper } from "./focus-keeper.js";
import { hasTerminal } from "./terminal.js";

/** The options of `connect()`. Without `approve`, the person is asked on the terminal. */
export type AgentOptions = ConnectOptions & {
  /** Acts and takes pictures without asking. A vendor's safety check is still asked. */
  unattended?: boolean;
};

export interface CallOptions {
  /** Cancels the work, and rejects with its reason. */
  signal?: AbortSignal;
}

/** A model's connection, on which nothing happens without a yes, unless it is `unattended`. */
export class Supervised {
  readonly client: Client;
  readonly view: ViewOptions;
  readonly readOnly: boolean;
  readonly #approve: Approve;
  readonly #queue = pLimit(1);
  #closing = new AbortController();

  /** `viewFor` makes the connection's default view from the one that was asked for. */
  constructor({ unattended = false, ...given }: AgentOptions, viewFor: (asked: ViewOptions) => ViewOptions) {
    if (typeof unattended !== "boolean") {
      throw new TruepointError("invalid_arguments", `unattended is ${JSON.stringify(unattended)}, not a boolean.`, {
        fix: "Give true or false.",
      });
    }
    const { approve, guard, view = {}, desktop = process.env.TRUEPOINT_DESKTOP } = clientOptions(given);
    this.view = viewFor(view);
    this.readOnly = guard?.readOnly === true;
    this.#approve = approve ?? ((approval, signal) => askOnTerminal(approval, this.client, signal));
    const onThisDesktop = !approve && desktop === undefined && hasTerminal() && !process.env.SSH_TTY;
    const Connection = onThisDesktop && !this.readOnly ? FocusKeeper : Client;
    this.client = new Connection(process.env, {
      desktop,
      guard,
      view: this.view,
      name: () => "adapter",
      approve: unattended ? undefined : this.#approve,
    });
  }

  /**
   * Runs one of the caller's calls, which ends early with the caller's signal or with `close`. Frameworks start a
   * turn's calls all at once, and the model meant them in order.
   */
  run<T>({ signal: given }: CallOptions = {}, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const signal = AbortSignal.any([this.#closing.signal, ...(given ? [given] : [])]);
    const check = (): void => signal.throwIfAborted();
    return this.#queue(() => {
      check();
      return work(signal).finally(check);
    });
  }

  /** Puts a vendor's safety check to the person. The vendor allows no way on without a yes, so a no throws. */
  async confirm(approval: Required<Approval>, signal: AbortSignal): Promise<void> {
    if ((await this.#approve(approval, signal)) === true) return;
    throw new TruepointError("permission_denied", `A safety check was not approved: ${approval.safetyCheck}`, {
      fix: "End the agent's run. Nothing of that call was sent.",
    });
  }

  close(): Promise<void> {
    this.#closing.abort();
    this.#closing = new AbortController();
    return this.client.close();
  }
}
