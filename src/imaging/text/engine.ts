import type { Grey } from "../picture.js";

/** A word, and the columns of its image that it takes up. */
export interface ReadWord {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  /** From 0 to 100. */
  readonly confidence: number;
}

/** What turns the picture of a line into words. */
export interface Engine {
  /** What it reads with, for `doctor`. */
  readonly model: string;
  start(): Worker;
}

export interface Worker {
  /** One line at a time. After a failure, it is to be closed. */
  read(line: Grey): Promise<ReadWord[]>;
  close(): void;
}
