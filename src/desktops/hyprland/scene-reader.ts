import type { Scene } from "../desktop.js";
import { type HyprlandIpc, parseAnswers, requestOf } from "./ipc.js";
import { type SceneAnswers, sceneOfAnswers, sceneQueries } from "./scene.js";

/**
 * Some requests depend on the answers to others, such as the rules of each window that is listed. Those that the last
 * scene needed are sent along with the first batch, so a scene takes one batch unless a window or a layer has appeared.
 */
export class SceneReader {
  readonly #ipc: HyprlandIpc;
  #followUps: readonly string[] = [];

  constructor(ipc: HyprlandIpc) {
    this.#ipc = ipc;
  }

  async read(): Promise<{ scene: Scene; answers: SceneAnswers }> {
    const expected = this.#followUps;
    const parts = await this.#ipc.batch([...sceneQueries.map(requestOf), ...expected]);
    const answers = parseAnswers(sceneQueries, parts);
    const replies = new Map(paired(expected, parts.slice(sceneQueries.length)));
    for (;;) {
      const needed = new Set<string>();
      const scene = sceneOfAnswers(answers, (request) => {
        needed.add(request);
        return replies.get(request);
      });
      const missing = [...needed].filter((request) => !replies.has(request));
      if (missing.length === 0) {
        this.#followUps = [...needed];
        return { scene, answers };
      }
      for (const [request, reply] of paired(missing, await this.#ipc.batch(missing))) replies.set(request, reply);
    }
  }
}

function paired(requests: readonly string[], parts: readonly string[]): [string, string][] {
  return requests.map((request, index) => [request, parts[index] ?? ""]);
}
