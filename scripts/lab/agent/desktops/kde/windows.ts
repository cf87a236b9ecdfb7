import type { Arrangement } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { byTitle, expectAt, type ListedWindow, steady } from "../desktop.js";
import type { Evaluate } from "./script.js";

type Window = ListedWindow<string>;

const listWindows = `
  const plain = ({ x, y, width, height }) => ({ x, y, width, height });
  return workspace.windowList().filter((window) => !window.deleted && !window.popupWindow).map((window) => ({
    id: String(window.internalId),
    title: window.captionNormal,
    frame: plain(window.frameGeometry),
    workArea: plain(workspace.clientArea(KWin.MaximizeArea, window)),
  }));`;

export async function arrange(
  supervisor: Supervisor,
  evaluate: Evaluate,
  title: string,
  to: Arrangement,
): Promise<void> {
  const find = async (): Promise<Window> => byTitle(await evaluate<Window[]>(listWindows), title);
  const { id } = await supervisor.until(`a window titled "${title}"`, find);
  const act = async (code: string): Promise<Window> => {
    await evaluate(`workspace.windowList().find((each) => String(each.internalId) === "${id}").${code};`);
    await supervisor.until(`"${title}" to keep its size`, steady(find));
    return find();
  };

  await supervisor.until(`"${title}" to be arranged as ${JSON.stringify(to)}`, async () => {
    const { frame, workArea } = await act(`setMaximize(${to === "tiled"}, ${to === "tiled"})`);
    if (to === "tiled") return expectAt(frame, workArea);
    return expectAt((await act(`frameGeometry = ${JSON.stringify({ ...frame, ...to })}`)).frame, to);
  });
}
