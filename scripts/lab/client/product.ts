import type { Connection } from "../../../src/index.js";
import type { Agent } from "./app.js";

/** The product's `connect()` object, living in the session. Arguments and results cross as JSON. */
export type RemoteDesktop = Connection;

/** JSON would turn an omitted last argument into null. */
function withoutOmitted(args: unknown[]): unknown[] {
  return args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
}

export function remoteDesktop(agent: Agent, id: number): RemoteDesktop {
  return new Proxy({} as Connection, {
    get(_, method) {
      // With a `then`, it would be taken for a promise.
      if (typeof method !== "string" || method === "then") return undefined;
      if (method === "disconnect") return async () => void (agent.$closed || (await agent.disconnect(id)));
      return (...args: unknown[]) => agent.invoke(id, method, withoutOmitted(args));
    },
  });
}
