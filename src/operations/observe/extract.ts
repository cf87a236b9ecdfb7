import { mapAsync } from "../../base/async.js";
import type { ExtractResult } from "../../contract/results/elements.js";
import { limits } from "../../contract/limits.js";
import type { Request } from "../../contract/operations.js";
import { parseTarget } from "../../contract/target.js";
import { gapsInside } from "../../targeting/query/search.js";
import { textOf } from "../../targeting/tree/content.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { allMatchesOf } from "../pixels/observe.js";
import { searchedList, startOf } from "../targets/describe.js";

export async function extract(context: Context, request: Request<"extract">): Promise<ExtractResult> {
  const readTexts = (matches: Element[]): Promise<string[]> => mapAsync(matches.slice(0, request.limit), textOf);
  const { matches, drawn, gaps } = await allMatchesOf(context, parseTarget(request.target), request, readTexts);
  const texts: string[] = [];
  let room: number = limits.readCharacters;
  for (const text of [...(await readTexts(matches)), ...drawn.map(({ name }) => name)].slice(0, request.limit)) {
    if (room > 0) texts.push(startOf(text, room));
    room -= text.length;
  }
  const inside = await gapsInside(matches.slice(0, texts.length));
  const listed = searchedList("texts", texts, matches.length + drawn.length, [
    ...gaps,
    ...inside.filter(({ element }) => !gaps.some((gap) => gap.element === element)),
  ]);
  return {
    ...listed,
    truncated: listed.truncated || room < 0,
    ...(texts.length > matches.length && { source: "pixels" }),
  };
}
