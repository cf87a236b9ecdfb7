import { limits } from "../../contract/limits.js";
import { secretMarks, type Shot, type TracedCall, type TracePicture } from "../../contract/trace.js";
import { Secrets } from "./secrets.js";
import type { TraceStore } from "./trace-store.js";

export type TraceLimits = Record<"traceCalls" | "traceTextBytes" | "tracePictureBytes", number>;

const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;

/** A trace that is being recorded. It keeps to its limits, and writes no password. */
export class Trace {
  readonly secrets: Secrets;
  /** The last text that was put on the clipboard, which is a password if it is pasted into such a field. */
  copied: string | null = null;
  /** The keys that have been pressed one by one in a password field, since the last other act. */
  spelled = "";
  #calls: number;
  #pictureBytes: number;

  /** The store may have calls already, from an earlier service. */
  constructor(
    private readonly store: TraceStore,
    private readonly most: TraceLimits = limits,
  ) {
    const calls = store.calls();
    const numbers = [...JSON.stringify(calls).matchAll(secretMarks)].map(([, number]) => Number(number));
    this.secrets = new Secrets(numbers.reduce((a, b) => Math.max(a, b), 0));
    this.#calls = calls.length;
    this.#pictureBytes = store.pictureBytes;
  }

  /** Whether a further call has room. If not, the page will say so. */
  admitsCall(): boolean {
    const { traceCalls, traceTextBytes } = this.most;
    if (this.#calls < traceCalls && this.store.callBytes < traceTextBytes) return true;
    this.store.addNote(
      `Later calls are missing: a trace holds ${traceCalls} calls, and ${megabytes(traceTextBytes)} of text.`,
    );
    return false;
  }

  /** Why no further picture is taken; null while there is room. */
  get noMorePictures(): string | null {
    const { tracePictureBytes } = this.most;
    return this.#pictureBytes < tracePictureBytes ? null : `A trace holds ${megabytes(tracePictureBytes)} of pictures.`;
  }

  addPicture(webp: Buffer, picture: Omit<TracePicture, "id">): Shot {
    const { id, isNew } = this.store.addPicture(webp);
    if (isNew) this.#pictureBytes += webp.length;
    return { id, ...picture };
  }

  /** A password may have been seen before it was known to be one, as when it was copied. */
  addPassword(text: string): void {
    if (this.secrets.addPassword(text)) this.store.rewrite(this.secrets.scrubbed(this.store.calls()));
  }

  /** `hidden` is taken out of this call alone. Results get half of the room, so that acts go on being recorded. */
  add(call: TracedCall, hidden: readonly string[]): void {
    const room = Math.min(limits.requestBytes, this.most.traceTextBytes / 2 - this.store.callBytes);
    const fits = call.result === undefined || JSON.stringify(call.result).length < room;
    const kept = fits ? call : { ...call, result: undefined, withheld: "There was no room for its result." };
    this.store.add(this.secrets.scrubbed(kept, hidden));
    this.#calls++;
  }
}
