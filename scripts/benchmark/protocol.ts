/** The host writes a job as a line of JSON to a contender inside the lab, which answers with a trial. */
export type Job =
  | { work: "buttons"; pid: number }
  | { work: "at" | "click"; x: number; y: number }
  | { work: "screenshot" | "command" };

export interface Trial {
  /** On the monotonic clock, which the lab shares with the host. */
  startedMs: number;
  ms: number;
  answer: unknown;
}

/** What `buttons` answers: the name of each, with its width if the app gives it a box. */
export interface Buttons {
  buttons: [name: string, width: number | null][];
  nodes?: number;
}

export const now = (): number => Number(process.hrtime.bigint()) / 1e6;
