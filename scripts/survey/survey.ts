import { mkdir } from "node:fs/promises";
import type { DesktopName } from "../lab/index.js";
import { Evidence } from "./evidence.js";
import type { SubjectRecord } from "./records.js";
import { onBoth, Side } from "./side.js";
import { subjects } from "./subjects/catalogue.js";
import { Walk } from "./walk.js";

export interface SurveyOptions {
  seed: number;
  points: number;
  desktop: DesktopName;
  scale: number;
  /** By default, all. */
  subject?: string[];
  out: string;
}

export async function survey(options: SurveyOptions, say: (line: string) => void): Promise<SubjectRecord[]> {
  const { seed, points, desktop, scale, out } = options;
  const chosen = subjects.filter(({ name }) => options.subject?.includes(name) ?? true);
  const weights = chosen.reduce((total, { weight }) => total + weight, 0);
  await mkdir(out, { recursive: true });

  const starting = { auto: Side.start("auto", desktop, scale), raw: Side.start("raw", desktop, scale) };
  try {
    const sides = await onBoth(starting, (side) => side);
    const evidence = new Evidence(out, sides);
    const records: SubjectRecord[] = [];
    for (const subject of chosen) {
      const walk = new Walk({ sides, seed, evidence, say }, subject, Math.ceil((points * subject.weight) / weights));
      await walk.complete();
      records.push(walk.record);
      await evidence.write("survey", { options, records });
    }
    return records;
  } finally {
    await Promise.allSettled(Object.values(starting).map(async (side) => (await side).lab.stop()));
  }
}
