import { extentOf } from "../../desktops/scene.js";
import type { Point } from "../../geometry/spaces.js";
import { type Context, refreshContext } from "../context.js";

const fadesMs = 1500;

/** Moves the pointer to a point, which ends a tooltip and leaves any other popup open, and looks again. */
export async function withoutTooltip(context: Context, point: Point<"layout">): Promise<Context> {
  const { gate, progress } = context.services;
  const pointer = await gate.pointer(context.cache.scene).catch(() => null);
  if (!pointer) return context;
  await pointer.move(point, extentOf(context.cache.scene));
  const gone = async (): Promise<boolean> =>
    !(await gate.scene()).surfaces.some(({ kind, visible }) => kind === "popup" && visible);
  await progress.poll(gone, fadesMs);
  return refreshContext(context);
}
