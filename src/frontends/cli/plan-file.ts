import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { limits } from "../../contract/limits.js";

export async function readPlan(path: string): Promise<unknown> {
  const refuse = (message: string, fix: string): never => {
    throw new TruepointError("invalid_arguments", `${path} ${message}.`, { fix });
  };
  const bytes = await buffer(createReadStream(path, { end: limits.requestBytes })).catch((error: unknown) =>
    refuse(`cannot be read: ${messageOf(error)}`, "Give the path of a plan."),
  );
  if (bytes.length > limits.requestBytes) refuse(`is larger than ${limits.requestBytes} bytes`, "Split the plan.");
  let text = "";
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    refuse("is not UTF-8", "Save it as UTF-8.");
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(
      `is not JSON: ${messageOf(error)}`,
      "Save it as UTF-8, with straight quotes, and no comments or trailing commas.",
    );
  }
}
