import type { Arrangement } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { byTitle, expectAt, type ListedWindow, steady } from "../desktop.js";
import { evaluate } from "./shell.js";

type Window = ListedWindow<number>;

const listWindows = `
  const plain = ({ x, y, width, height }) => ({ x, y, width, height });
  return global.get_window_actors().filter((actor) => actor.visible).map(({ meta_window: window }) => ({
    id: window.get_id(),
    title: window.get_title() ?? "",
    frame: plain(window.get_frame_rect()),
    workArea: plain(window.get_work_area_current_monitor()),
  }));`;

export async function arrange(supervisor: Supervisor, title: string, arrangement: Arrangement): Promise<void> {
  const find = async (): Promise<Window> => byTitle(await evaluate<Window[]>(supervisor, listWindows), title);
  const { id } = await supervisor.until(`a window titled "${title}"`, find);
  const act = (code: string): Promise<void> =>
    evaluate(
      supervisor,
      `const window = global.display.list_all_windows().find((each) => each.get_id() === ${id});
       // From GNOME 49, these take no directions.
       const directions = window.maximize.length > 0 ? [imports.gi.Meta.MaximizeFlags.BOTH] : [];
       ${code}`,
    );
  const settled = async (): Promise<Window> => {
    await supervisor.until(`"${title}" to keep its size`, steady(find));
    return find();
  };

  await supervisor.until(`"${title}" to be arranged as ${JSON.stringify(arrangement)}`, async () => {
    await act(`window.${arrangement === "tiled" ? "maximize" : "unmaximize"}(...directions);`);
    const { frame, workArea } = await settled();
    if (arrangement === "tiled") return expectAt(frame, workArea);
    const { x, y, width = frame.width, height = frame.height } = arrangement;
    await act(`window.move_frame(true, ${x}, ${y}); window.move_resize_frame(true, ${x}, ${y}, ${width}, ${height});`);
    return expectAt((await settled()).frame, arrangement);
  });
}
