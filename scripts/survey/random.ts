import { createHash } from "node:crypto";

/** A stream that depends only on its name, so that one subject's run is the same with or without the others. */
export class Random {
  private drawn = 0;

  constructor(private readonly name: string) {}

  /** From 0 up to, but not including, 1. */
  next(): number {
    return createHash("sha256").update(`${this.name}/${this.drawn++}`).digest().readUInt32BE() / 2 ** 32;
  }

  /** Both ends are included. */
  int(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)] as T;
  }

  weighted<Key extends string>(weights: Record<Key, number>): Key {
    return this.pick(Object.entries<number>(weights).flatMap(([key, weight]) => Array<Key>(weight).fill(key as Key)));
  }

  /** With a mean of 0 and a deviation of 1. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }
}
