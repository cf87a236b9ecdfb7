import { setMaxListeners } from "node:events";
import { TruepointError } from "../contract/errors.js";
import {
  type Arguments,
  type Operation,
  type OperationName,
  operationNames,
  operations,
} from "../contract/operations.js";
import { isPointObject } from "../contract/options.js";
import type { Results } from "../contract/results/index.js";
import { Client } from "./client/client.js";
import { clientOptions, type ConnectOptions } from "./client/options.js";

export type { ConnectOptions };

type Positionals<Name extends OperationName> = (typeof operations)[Name]["positionals"];
type Options<Name extends OperationName> = Omit<Arguments<Name>, Positionals<Name>[number]>;
type Values<Given, Names extends readonly PropertyKey[]> = { [At in keyof Names]: Given[Names[At] & keyof Given] };

/** Positionals, then one options object. An optional positional may be left out. */
type Method<Name extends OperationName> = ((
  ...parameters: [...Values<Arguments<Name>, Positionals<Name>>, options?: Options<Name>]
) => Promise<Results[Name]>) &
  (Positionals<Name> extends readonly [...infer First extends PropertyKey[], infer Last extends keyof Arguments<Name>]
    ? undefined extends Arguments<Name>[Last]
      ? (...parameters: [...Values<Arguments<Name>, First>, options?: Options<Name>]) => Promise<Results[Name]>
      : unknown
    : unknown);

/** A desktop, with a method for each operation. Points and boxes are in the view of its latest screenshot. */
export type Connection = { readonly [Name in OperationName]: Method<Name> } & {
  /** Cancels the calls under way. A connection that is merely idle does not keep the process alive. */
  disconnect(): Promise<void>;
};

/** Connects to the desktop's service, and starts it if need be. */
export async function connect(options: ConnectOptions = {}): Promise<Connection> {
  const client = new Client(process.env, clientOptions(options, true));
  await client.connection();
  let calls = cancellable();
  const disconnect = (): Promise<void> => {
    calls.abort(new TruepointError("timeout", "The call was cancelled by `disconnect`.", { fix: "Await it first." }));
    calls = cancellable();
    return client.close();
  };
  const methods = operationNames.map((name) => [
    name,
    async (...parameters: unknown[]) => client.call(name, named(name, parameters), calls.signal),
  ]);
  return { ...Object.fromEntries(methods), disconnect } as Connection;
}

function cancellable(): AbortController {
  const calls = new AbortController();
  // Each call under way is a listener.
  setMaxListeners(0, calls.signal);
  return calls;
}

function named(name: OperationName, parameters: unknown[]): object {
  const { positionals }: Operation = operations[name];
  const values = parameters.slice(0, parameters.findLastIndex((value) => value !== undefined) + 1);
  const last = values.at(-1);
  const isObject = typeof last === "object" && last !== null && !Array.isArray(last) && !isPointObject(last);
  const options = isObject && positionals[values.length - 1] !== "plan" ? (values.pop() as object) : {};
  if (values.length > positionals.length) {
    throw new TruepointError("invalid_arguments", `${name} was given too many arguments.`, {
      fix: `Call it as ${name}(${[...positionals, "options"].join(", ")}).`,
    });
  }
  return { ...options, ...Object.fromEntries(values.map((value, index) => [positionals[index], value])) };
}
