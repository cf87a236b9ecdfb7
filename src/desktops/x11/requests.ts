import type { XEvent } from "./events.js";

/** The requests that truepoint makes, with the arguments and replies that the `x11` package gives them. */
export interface Requests {
  core: {
    InternAtom(onlyIfExists: boolean, name: string): number;
    GetAtomName(atom: number): string;
    QueryExtension(name: string): { present: number; majorOpcode: number };
    QueryTree(window: number): { parent: number; children: number[] };
    GetWindowAttributes(window: number): { klass: number; mapState: number; overrideRedirect: number };
    GetGeometry(window: number): { xPos: number; yPos: number; width: number; height: number; borderWidth: number };
    TranslateCoordinates(from: number, to: number, x: number, y: number): { destX: number; destY: number };
    GetProperty(
      remove: 0,
      window: number,
      name: number,
      type: 0,
      offset: 0,
      words: number,
    ): { type: number; format: number; bytesAfter: number; data: Buffer };
    ChangeProperty(mode: 0 | 2, window: number, name: number, type: number, bits: number, data: Buffer): void;
    DeleteProperty(window: number, name: number): void;
    ChangeWindowAttributes(window: number, values: { eventMask: number }): void;
    GetSelectionOwner(selection: number): number;
    SetSelectionOwner(window: number, selection: number, time: number): void;
    ConvertSelection(requestor: number, selection: number, target: number, property: number, time: 0): void;
    SendEvent(destination: number, propagate: 0, eventMask: 0, event: XEvent): void;
    QueryPointer(window: number): { rootX: number; rootY: number; keyMask: number };
    GrabKeyboard(window: number, ownerEvents: 0, time: 0, pointerMode: number, keyboardMode: number): number;
    GetInputFocus(): { focus: number };
    GetImage(
      format: number,
      window: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
    ): { depth: number; data: Buffer };
    GrabServer(): void;
    UngrabServer(): void;
    ForceScreenSaver(activate: false): void;
    GetPointerMapping(): number[];
    SendClientMessage(destination: number, window: number, type: number, format: 32, data: number[]): void;
    SetInputFocus(window: number, revertTo: number): void;
    RaiseWindow(window: number): void;
    CreateWindow(
      window: number,
      parent: number,
      ...rest: [x: 0, y: 0, width: number, height: number, border: 0, depth: 0, kind: number, visual: 0, values: object]
    ): void;
    ConfigureWindow(window: number, values: { x: number; y: number; stackMode: number }): void;
    MapWindow(window: number): void;
    DestroyWindow(window: number): void;
  };
  shape: {
    GetRectangles(window: number, kind: number): { rectangles: [number, number, number, number][] };
    Rectangles(operation: number, kind: number, window: number, x: 0, y: 0, rectangles: number[][]): void;
  };
  composite: {
    RedirectWindow(window: number, update: number): void;
    NameWindowPixmap(window: number, pixmap: number): void;
  };
  damage: { Create(damage: number, window: number, level: number): void };
  res: { QueryClientIds(specs: { client: number; mask: number }[]): { value: number[] }[] };
  randr: {
    GetOutputInfo(output: number, time: 0): { crtc: number };
    GetCrtcInfo(crtc: number, time: 0): { rotation: number };
  };
  xinput: { XIQueryDevice(device: 0): { deviceId: number; name: string; enabled: number }[] };
  xkb: { GetState(device: number): { group: number; lockedMods: number } };
  xtest: { FakeInput(type: number, detail: number, delay: 0, root: number, x: number, y: number): void };
}

export type Group = keyof Requests;
export type ArgumentsOf<Request> = Request extends (...args: infer Arguments) => unknown ? Arguments : never;
export type ReplyOf<Request> = Request extends (...args: never[]) => infer Reply ? Reply : never;
