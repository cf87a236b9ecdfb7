import { fromEdges } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";

/** The bits of a pixel's links: whether it counts at all, and which of its earlier neighbours it is joined to. */
export const link = { counts: 1, left: 2, up: 4, upLeft: 8, upRight: 16 } as const;

/** The connected parts of a picture, numbered from 1. A picture of text has some hundred thousand, so none is an object. */
export class Components {
  /** Each pixel's part, or 0. */
  readonly labels: Int32Array;
  readonly count: number;
  readonly areas: Int32Array;
  /** Left, top, right and bottom, for each part in turn. */
  readonly #edges: Int32Array;

  constructor(links: Uint8Array, width: number) {
    this.labels = new Int32Array(links.length);
    const { final, count } = numbered(provisional(links, width, this.labels));
    this.count = count;
    this.areas = new Int32Array(count + 1);
    const edges = (this.#edges = new Int32Array(4 * (count + 1)));
    const { labels, areas } = this;
    for (let y = 0, at = 0; at < labels.length; y++) {
      // Most of a picture is long runs of one part, which are counted whole.
      for (let x = 0, start = 0; x < width; start = x) {
        const first = labels[at]!;
        const label = final[first]!;
        for (; x < width && labels[at] === first; x++) labels[at++] = label;
        const own = 4 * label;
        if (areas[label] === 0) edges[own + 1] = y;
        if (areas[label] === 0 || start < edges[own]!) edges[own] = start;
        if (x > edges[own + 2]!) edges[own + 2] = x;
        edges[own + 3] = y + 1;
        areas[label]! += x - start;
      }
    }
  }

  boxOf(label: number): Rect<"image"> {
    const edges = this.#edges;
    const own = 4 * label;
    return fromEdges(edges[own]!, edges[own + 1]!, edges[own + 2]!, edges[own + 3]!);
  }
}

/** Labels the pixels in one pass. Gives, for each label, a lower one that turned out to be the same part, or itself. */
function provisional(links: Uint8Array, width: number, labels: Int32Array): number[] {
  const parents = [0];
  const rootOf = (label: number): number => {
    while (parents[label] !== label) label = parents[label] = parents[parents[label]!]!;
    return label;
  };
  const joined = (a: number, b: number): number => {
    if (a === 0 || a === b) return b;
    const first = rootOf(a);
    const second = rootOf(b);
    return (parents[first] = parents[second] = Math.min(first, second));
  };
  for (let at = 0; at < links.length; at++) {
    const bits = links[at]!;
    if (bits === 0) continue;
    let label = bits & link.left ? labels[at - 1]! : 0;
    if (bits & link.up) label = joined(label, labels[at - width]!);
    if (bits & link.upLeft) label = joined(label, labels[at - width - 1]!);
    if (bits & link.upRight) label = joined(label, labels[at - width + 1]!);
    labels[at] = label || parents.push(parents.length) - 1;
  }
  return parents;
}

function numbered(parents: number[]): { final: Int32Array; count: number } {
  const final = new Int32Array(parents.length);
  let count = 0;
  for (let label = 1; label < parents.length; label++)
    final[label] = parents[label] === label ? ++count : final[parents[label]!]!;
  return { final, count };
}
