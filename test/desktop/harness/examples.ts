import { readFileSync } from "node:fs";

/** The first block in a language under a heading of the docs, so that a test runs what a reader would. */
export function example(page: string, heading: string, language = "sh") {
  const text = readFileSync(`docs/${page}.md`, "utf8");
  const block = new RegExp(`^#+ ${heading}\\n.*?^\`\`\`${language}\\n(.*?)^\`\`\`$`, "ms").exec(text);
  if (!block) throw new Error(`docs/${page}.md has no ${language} example under "${heading}".`);
  return block[1];
}
