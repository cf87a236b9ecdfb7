import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { DesktopName } from "../lab/index.js";
import { Evidence, type Replay } from "./evidence.js";
import type { SubjectRecord } from "./records.js";
import { onBoth, Side, type Stage } from "./side.js";
import { subjects } from "./subjects/catalogue.js";
import { type Setting, Walk } from "./walk.js";

export interface SurveyOptions {
  seed: number;
  /** In all, shared among the desktops and the subjects. */
  points: number;
  desktop: readonly DesktopName[];
  scale: number;
  /** By default, all. */
  subject?: readonly string[];
  /** How many desktops are surveyed at a time. */
  jobs: number;
  patient?: boolean;
  out: string;
}

type Say = (line: string) => void;

export async function survey(options: SurveyOptions, say: Say): Promise<SubjectRecord[]> {
  const { seed, points, out, patient } = options;
  const chosen = subjects.filter(({ name }) => options.subject?.includes(name) ?? true);
  const weights = options.desktop.length * chosen.reduce((total, { weight }) => total + weight, 0);
  const packages = chosen.every(({ inFull }) => inFull) ? "full" : "apps";
  const records: SubjectRecord[] = [];
  const inTurn = pLimit(1);

  async function walkAll(setting: Setting): Promise<void> {
    for (const subject of chosen) {
      const walk = new Walk(setting, subject, Math.ceil((points * subject.weight) / weights));
      await walk.complete();
      records.push(walk.record);
      await inTurn(() => writeFile(join(out, "survey.json"), JSON.stringify({ options, records })));
    }
  }
  const limit = pLimit(options.jobs);
  const runs = options.desktop.map((desktop) => {
    const scale = desktop.startsWith("x11") ? 1 : options.scale;
    return limit(() => onStage({ desktop, scale, packages, patient }, { seed, out, say }, walkAll));
  });
  await Promise.allSettled(runs);
  await Promise.all(runs);
  return records;
}

/** Goes the way to a finding again. */
export async function replay(path: string, out: string, say: Say): Promise<SubjectRecord[]> {
  const { replay } = JSON.parse(await readFile(path, "utf8")) as { replay?: Replay };
  const subject = subjects.find(({ name }) => name === replay?.subject);
  if (!replay || !subject) throw new Error(`${path} is not a finding of the survey.`);
  const { desktop, scale, packages, patient, seed } = replay;
  return onStage({ desktop, scale, packages, patient }, { seed, out, say }, async (setting) => {
    const walk = new Walk(setting, subject, replay.moves.length);
    await walk.replay(replay);
    return [walk.record];
  });
}

async function onStage<Result>(
  stage: Stage,
  { seed, out, say }: { seed: number; out: string; say: Say },
  work: (setting: Setting) => Promise<Result>,
): Promise<Result> {
  await mkdir(out, { recursive: true });
  const starting = { auto: Side.start("auto", stage), raw: Side.start("raw", stage) };
  try {
    const sides = await onBoth(starting, (side) => side);
    return await work({ stage, sides, seed, evidence: new Evidence(out, sides), say });
  } finally {
    await Promise.allSettled(Object.values(starting).map(async (side) => (await side).lab.stop()));
  }
}
