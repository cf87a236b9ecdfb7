/** The package has no types. Its requests are typed where they are made, in `connection.ts`. */
declare module "x11" {
  import type { EventEmitter } from "node:events";
  import type { Duplex } from "node:stream";

  namespace x11 {
    interface Client extends EventEmitter {
      AllocID(): number;
      seq_num: number;
      replies: Record<number, [(body: Buffer) => unknown, (error: unknown, reply: never) => boolean]>;
      pack_stream: { put(bytes: Buffer): void; submit(expectsReply: boolean): void };
    }
    interface Display {
      screen: { root: number }[];
      min_keycode: number;
      max_keycode: number;
      vendor: string;
      release: number;
    }
    function createClient(
      options: { display: string; stream: Duplex; auth: { name: string; data: string }; disableBigRequests: boolean },
      ready: (error: Error | undefined, display: Display) => void,
    ): Client;
  }
  export default x11;
}
