import { createHash } from "node:crypto";
import type { ShownTrace, TracedCall } from "../../contract/trace.js";
import type { TraceStore } from "../../service/record/trace-store.js";
import { shownCall } from "./shown-call.js";

/** What `trace-viewer/` is built into. */
export interface Viewer {
  readonly script: string;
  readonly style: string;
}

export function shownTrace(store: TraceStore, calls: readonly TracedCall[], notes: string[]): ShownTrace {
  const ids = calls
    .flatMap(({ before, after }) => [before, after])
    .flatMap((shot) => (shot && "id" in shot ? shot.id : []));
  const pictures = [...new Set(ids)].map((id) => [
    id,
    `data:image/webp;base64,${store.picture(id).toString("base64")}`,
  ]);
  return { ...store.header(), calls: calls.map(shownCall), pictures: Object.fromEntries(pictures), notes };
}

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/**
 * Nothing of the trace is written as markup: it is JSON without any `<`, which the script puts into text nodes. The
 * policy lets only that script run, and lets the page fetch nothing.
 */
export function pageOf(trace: ShownTrace, { script, style }: Viewer): string {
  const policy = `default-src 'none'; img-src data:; script-src ${hashOf(script)}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>truepoint trace</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<body>
<noscript>This trace needs JavaScript to be shown.</noscript>
<script type="application/json" id="trace">${JSON.stringify(trace).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
