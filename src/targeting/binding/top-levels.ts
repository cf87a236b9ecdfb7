import type { Application } from "../../accessibility/application.js";
import { publicRole } from "../../accessibility/roles.js";
import { Memo } from "../../base/memo.js";
import type { SceneCache } from "../scene-cache.js";
import type { TopLevel } from "../tree/element.js";
import { toolkitOfApp } from "./choose-toolkit.js";

const known = new Memo<Application, Promise<TopLevel[]>>();

export function topLevels(cache: SceneCache, app: Application): Promise<TopLevel[]> {
  return known.get(cache, app, async () => {
    const [appToolkit, nodes] = await Promise.all([toolkitOfApp(app), app.root().children()]);
    appToolkit.connect(app.peer);
    const read = nodes.map(async (node): Promise<TopLevel[]> => {
      const [role, name, states, size, onScreen] = await Promise.all([
        node.role(),
        node.name(),
        node.states(),
        node.extents("window"),
        node.extents("screen"),
      ]);
      if (publicRole(role) === "tooltip" || !(states.has("showing") || states.has("visible"))) return [];
      return [{ app, appToolkit, node, id: node.id, name, size, onScreen, active: states.has("active") }];
    });
    return (await Promise.all(read)).flat();
  });
}
