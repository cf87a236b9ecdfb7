import type { Request } from "../../contract/operations.js";
import type { Answer, Context } from "../context.js";
import { annotations } from "./annotate.js";
import { picture } from "./picture.js";

export async function screenshot(
  context: Context,
  { path, annotate }: Request<"screenshot">,
): Promise<Answer<"screenshot">> {
  const { region, size, token } = context.view;
  const { legend, marks } = annotate ? await annotations(context) : { legend: null, marks: [] };
  const captured = await picture(context, region, size, path, undefined, marks);
  const annotated = legend && { ...legend, warnings: [...(captured.warnings ?? []), ...legend.warnings] };
  return { ...captured, view: token, ...annotated };
}
