// The part of GJS that the extension uses, as it is in GNOME 45 to 51. What only some of them have is optional.

type Ready = (source: unknown, result: unknown) => void;

interface Texture {
  get_width(): number;
  get_height(): number;
}

declare const console: { warn(message: string): void };
declare class TextEncoder {
  encode(text: string): Uint8Array;
}
declare class TextDecoder {
  decode(bytes: Uint8Array): string;
}

declare module "gi://GLib" {
  namespace GLib {
    const PRIORITY_DEFAULT: number;
    class Error {}
    class Bytes {
      constructor(data: Uint8Array);
      get_size(): number;
      toArray(): Uint8Array;
    }
    function getenv(name: string): string | null;
    function get_user_runtime_dir(): string;
    function get_monotonic_time(): number;
    function path_get_dirname(path: string): string;
    function mkdir_with_parents(path: string, mode: number): number;
    function chmod(path: string, mode: number): number;
    function unlink(path: string): number;
  }
  export default GLib;
}

declare module "gi://Gio" {
  import type GLib from "gi://GLib";
  namespace Gio {
    const SocketType: { STREAM: number };
    const SocketProtocol: { DEFAULT: number };
    class Cancellable {
      cancel(): void;
    }
    class Settings {
      constructor(properties: { schema_id: string });
      get_boolean(key: string): boolean;
    }
    class Credentials {
      get_unix_user(): number;
      get_unix_pid(): number;
    }
    class UnixSocketAddress {
      constructor(properties: { path: string });
    }
    class SocketService {
      add_address(address: UnixSocketAddress, type: number, protocol: number, source: null): void;
      connect(signal: "incoming", handler: (service: SocketService, connection: SocketConnection) => boolean): number;
      stop(): void;
      close(): void;
    }
    interface SocketConnection {
      input_stream: {
        read_bytes_async(count: number, priority: number, cancellable: Cancellable, ready: Ready): void;
        read_bytes_finish(result: unknown): GLib.Bytes;
      };
      output_stream: {
        write_bytes_async(bytes: GLib.Bytes, priority: number, cancellable: Cancellable, ready: Ready): void;
        write_bytes_finish(result: unknown): number;
      };
      socket: { get_credentials(): Credentials };
      close(cancellable: null): void;
    }
    class MemoryOutputStream {
      static new_resizable(): MemoryOutputStream;
      close(cancellable: null): void;
      steal_as_bytes(): GLib.Bytes;
    }
  }
  export default Gio;
}

declare module "gi://Clutter" {
  namespace Clutter {
    const InputDeviceType: { POINTER_DEVICE: number; KEYBOARD_DEVICE: number };
    const ScrollSource: { WHEEL: number; FINGER: number };
    const ScrollFinishFlags: { HORIZONTAL: number; VERTICAL: number };
    const Clone: new (properties: object) => Actor;
    function get_default_backend(): Backend;
    interface Backend {
      get_default_seat(): Seat;
    }
    interface Seat {
      create_virtual_device(type: number): VirtualInputDevice;
      get_keymap(): { get_caps_lock_state(): boolean; get_num_lock_state(): boolean; get_layout_index?(): number };
      list_devices(): { get_device_name(): string | null }[];
    }
    interface VirtualInputDevice {
      notify_absolute_motion(time: number, x: number, y: number): void;
      notify_relative_motion(time: number, dx: number, dy: number): void;
      notify_discrete_scroll(time: number, direction: number, source: number): void;
      notify_scroll_continuous(time: number, dx: number, dy: number, source: number, finish: number): void;
      notify_button(time: number, button: number, state: number): void;
      notify_key(time: number, code: number, state: number): void;
    }
    interface Actor {
      name: string | null;
      style_class?: string | null;
      mapped: boolean;
      reactive: boolean;
      add_child(child: Actor): void;
      destroy(): void;
      get_parent(): Actor | null;
      get_children(): Actor[];
      get_transformed_position(): [number, number];
      get_transformed_size(): [number, number];
      get_transition(property: string): unknown;
    }
  }
  export default Clutter;
}

declare module "gi://Meta" {
  import type Clutter from "gi://Clutter";
  namespace Meta {
    const WindowType: Record<string, number>;
    const WindowClientType: { X11: number };
    interface Rectangle {
      x: number;
      y: number;
      width: number;
      height: number;
    }
    const MaximizeFlags: { BOTH: number };
    interface Workspace {
      index(): number;
      activate(time: number): void;
    }
    interface Window {
      minimized: boolean;
      maximized_horizontally: boolean;
      maximized_vertically: boolean;
      is_override_redirect(): boolean;
      minimize(): void;
      unminimize(): void;
      raise(): void;
      maximize(...directions: number[]): void;
      unmaximize(...directions: number[]): void;
      make_fullscreen(): void;
      unmake_fullscreen(): void;
      move_frame(byUser: boolean, x: number, y: number): void;
      move_resize_frame(byUser: boolean, x: number, y: number, width: number, height: number): void;
      change_workspace(workspace: Workspace): void;
      delete(time: number): void;
      decorated: boolean;
      get_id(): number;
      get_window_type(): number;
      get_client_type(): number;
      get_title(): string | null;
      get_wm_class(): string | null;
      get_pid(): number;
      get_gtk_unique_bus_name(): string | null;
      get_frame_rect(): Rectangle;
      get_buffer_rect(): Rectangle;
      get_client_content_rect?(): Rectangle;
      frame_rect_to_client_rect(frame: Rectangle): Rectangle;
      get_transient_for(): Window | null;
      get_workspace(): { index(): number } | null;
      is_attached_dialog(): boolean;
      is_on_all_workspaces(): boolean;
      is_hidden(): boolean;
      is_fullscreen(): boolean;
      has_focus(): boolean;
      activate(time: number): void;
    }
    interface WindowActor extends Clutter.Actor {
      meta_window: Window | null;
      x: number;
      y: number;
      width: number;
      is_destroyed(): boolean;
      paint_to_content(clip: null): { get_texture(): Texture } | null;
    }
  }
  export default Meta;
}

declare module "gi://Shell" {
  import type Gio from "gi://Gio";
  namespace Shell {
    function util_set_hidden_from_pick(actor: import("gi://Clutter").default.Actor, hidden: boolean): void;
    class Screenshot {
      /** The shell's own screenshot tool has made it return a promise. */
      static composite_to_stream(
        texture: Texture,
        ...part: [
          x: number,
          y: number,
          width: number,
          height: number,
          scale: number,
          ...cursor: [null, 0, 0, 1],
          stream: Gio.MemoryOutputStream,
        ]
      ): Promise<unknown>;
      screenshot_area(
        x: number,
        y: number,
        width: number,
        height: number,
        stream: Gio.MemoryOutputStream,
        ready: Ready,
      ): void;
      screenshot_area_finish(result: unknown): unknown;
    }
  }
  export default Shell;
}

declare module "gi://St" {
  namespace St {
    type Widget = import("gi://Clutter").default.Actor;
    const Widget: new (properties: object) => Widget;
    const Icon: new (properties: object) => Widget;
    const Button: new (properties: object) => Widget & { connect(signal: "clicked", handler: () => void): number };
    const ThemeContext: { get_for_stage(stage: object): { scale_factor: number } };
    const ClipboardType: { PRIMARY: number; CLIPBOARD: number };
    class Clipboard {
      static get_default(): Clipboard;
      get_mimetypes(type: number): string[];
    }
  }
  export default St;
}

declare module "resource:///org/gnome/shell/misc/keyboardManager.js" {
  export function getKeyboardManager(): { currentLayout?: { groupIndex?: number } | null };
}

declare module "resource:///org/gnome/shell/ui/status/keyboard.js" {
  export function getInputSourceManager(): { currentSource: { type: string } | null };
}

declare module "resource:///org/gnome/shell/extensions/extension.js" {
  export class Extension {}
}

declare module "resource:///org/gnome/shell/ui/panelMenu.js" {
  export type Button = import("gi://Clutter").default.Actor;
  export const Button: new (alignment: number, name: string, withoutMenu: boolean) => Button;
}

declare module "resource:///org/gnome/shell/ui/main.js" {
  import type Clutter from "gi://Clutter";
  import type Meta from "gi://Meta";
  export const panel: { addToStatusArea(role: string, indicator: Clutter.Actor): void };
  export const modalCount: number;
  export const overview: { visible: boolean; hide(): void };
  export const screenshotUI: Clutter.Actor | null;
  export const lookingGlass: Clutter.Actor | null;
  export const wm: { _workspaceAnimation?: { _switchData?: object | null } };
  export const layoutManager: {
    uiGroup: Clutter.Actor;
    modalDialogGroup: Clutter.Actor;
    monitors: Meta.Rectangle[];
  };
}

declare const global: {
  stage: { width: number; height: number; context?: { get_backend(): import("gi://Clutter").default.Backend } };
  display: {
    get_current_time_roundtrip(): number;
    list_all_windows(): import("gi://Meta").default.Window[];
  };
  workspace_manager: {
    get_n_workspaces(): number;
    get_active_workspace_index(): number;
    get_workspace_by_index(index: number): import("gi://Meta").default.Workspace | null;
  };
  window_group: import("gi://Clutter").default.Actor;
  top_window_group: import("gi://Clutter").default.Actor;
  get_window_actors(): import("gi://Meta").default.WindowActor[];
  get_pointer(): [number, number, number];
};
