import type { Application, Identity } from "../../accessibility/application.js";
import type { Send } from "../../accessibility/commands.js";
import type { Coordinates } from "../../accessibility/extents.js";
import type { Node } from "../../accessibility/node.js";
import type { Peer } from "../../accessibility/peer.js";
import type { AppTopLevels } from "../../accessibility/popups.js";
import type { DateKind } from "../../contract/dates.js";
import type { Reason } from "../../contract/reasons.js";
import type { Role } from "../../contract/roles.js";
import type { Surface } from "../../desktops/desktop.js";
import type { Point, Rect } from "../../geometry/spaces.js";
import type { Calibration } from "../placement/calibrate.js";
import type { FrameGeometry } from "../placement/fit-frame.js";
import type { Space } from "../placement/space.js";

type Box = Rect<"toolkit">;

/**
 * All that truepoint knows of one toolkit. A profile is the generic one with a few members replaced.
 *
 * `Element` and `Frame` are the types of that name in `element.ts`. They are parameters only because each element
 * refers to its profile, and files may not import each other in a circle. Everywhere else, write `Toolkit`.
 */
export interface Profile<Element, Frame>
  extends
    Claims,
    AppBehaviour<Element, Frame>,
    Semantics<Element>,
    Geometry<Element>,
    PopupGeometry,
    HitTesting<Element>,
    Input<Element> {}

/** Which parts of which apps a profile is for. No two profiles may claim the same. */
interface Claims {
  /** What the reference and the scenarios call it. */
  readonly name: string;
  /** Whether it is the main profile of an app. */
  claimsApp(identity: Identity): boolean;
  /**
   * Whether it takes over at a node that would otherwise have the profile named `outer`. This is asked at each window's
   * frame, at each web document, where the tree goes on in another process, and at a control that is to be clicked.
   */
  claimsSubtree(node: Node, outer: string, app: Identity): Promise<boolean>;
}

/** How long a toolkit may take to announce what an input has changed, although its app sleeps meanwhile. */
export interface EventTiming {
  /** From the input to the first event. */
  readonly firstMs: number;
  /** From one event to the next. */
  readonly nextMs: number;
  /** From the input to the events that it holds back, whatever it has sent meanwhile. */
  readonly heldMs: number;
}

/** These are asked only of an app's main profile. */
interface AppBehaviour<Element, Frame> {
  /** Whether its windows show web documents. Such an app's popups are frames without a title. */
  readonly hostsPages: boolean;
  /** How to make it show its controls, if it has a switch for that. */
  readonly enableHint: string | null;
  /** Called before each read of the app's windows. */
  connect(peer: Peer): void;
  /** Each open menu, popover and drop-down, as its outermost nodes. `tops` are the children of the app's root. */
  openPopups(app: Application, tops: AppTopLevels): Promise<Node[][]>;
  /** What is open inside its pages. A real click beside one closes it, and an action does not. */
  openPagePopups(app: Application): Promise<Node[]>;
  /** The frame's node for a read of the `whole` window, or of what is in view. It may come with facts fetched in bulk. */
  rootForWalk(frame: Frame, whole: boolean): Promise<Node>;
  /** Told what that read has found. `cut` is true if it left something out. */
  noteWalk(frame: Frame, elements: readonly Element[], cut: boolean, whole: boolean): Promise<void>;
  /** The frame's node for a descent to one point. */
  rootForHitTest(frame: Frame): Promise<Node>;
}

/** What an element is, says and holds. */
interface Semantics<Element> {
  /** Its ARIA role. */
  role(element: Element): Promise<Role>;
  /** Its own name. Where that is empty, callers get the name of its label, as the app gives it. */
  ownName(element: Element): Promise<string>;
  /** The id that its developer gave it, or an empty string. */
  id(element: Element): Promise<string>;
  /** All the children of one of its nodes. */
  listChildren(node: Node): Promise<Node[]>;
  /** Whether it takes input. */
  isEnabled(element: Element): Promise<boolean>;
  /** Whether it is selected although its own states do not say so. */
  isSelected(element: Element): Promise<boolean>;
  /** Whether it is drawn, although its states deny that and its page's hit test names what it is in. */
  isOverlooked(element: Element): Promise<boolean>;
  /** What a field takes that has a part for each number of a date or time. Null for any other element. */
  dateKind(element: Element): Promise<DateKind | null>;
  /** Whether a field hides its text although it lacks the password role. */
  hidesText(element: Element): Promise<boolean>;
  /** Whether `visible` without `showing` means only that something is covered or scrolled out of view. */
  readonly visibleMeansShown: boolean;
  /** Whether an element that says that it is hidden is a row that is only scrolled out of view. */
  isRowOutOfView(element: Element): Promise<boolean>;
  /** For an element without a box: the pane that may have scrolled it out of view. */
  scrolledAwayBy(element: Element): Promise<Element | null>;
  /** Whether a cell is a check box, though it says so only while it is checked. */
  isCheckCell(element: Element): Promise<boolean>;
  /** Whether a list has more rows than it has objects for. */
  hasRowsOutOfView(list: Element): Promise<boolean>;
  /** How much of a scroll bar's range lies beyond the last place at which its view can start. */
  scrollBarOverrun(bar: Element, axis: "x" | "y"): Promise<number>;
  /** Whether an element and its parent, which has the same role and another size, are one control to a person. */
  isWrapped(element: Element): Promise<boolean>;
  /** Whether a drop-down's own name is its value, so that it goes by its label. */
  readonly namesDropDownByValue: boolean;
  /** The option that a drop-down shows. */
  chosenOption(dropDown: Element): Promise<string | null>;
  /** Whether it opens a menu although nothing in its states says so. */
  opensMenu(element: Element): Promise<boolean>;
  /** Whether it is a tooltip, or the like, which comes and goes with the pointer. */
  isTooltip(element: Element): Promise<boolean>;
  /** Whether a child of a window that has gone was a tooltip without that role, going by the known roles in it. */
  wasTooltip(roles: readonly Role[]): boolean;
  /** Whether its text stands on a line of its own. */
  isBlock(element: Element): Promise<boolean>;
  /** Whether runs of text have no nodes of their own, and stand in the text of their container. */
  readonly keepsTextInContainers: boolean;
  /** The words of a container that has no nodes for its runs of text. */
  looseText(element: Element): Promise<string>;
  /** Whether a top level blocks the app's other windows, or may. */
  isModalWindow(node: Node): Promise<boolean>;
  /** Whether a dialog or alert that is drawn inside its window blocks the rest of it. */
  isModalDialog(element: Element): Promise<boolean>;
  /** Among a window's elements, the topmost popup that may be modal without saying so. */
  possibleModalAmong(elements: readonly Element[]): Promise<Element | null>;
}

/** Where an element is drawn. */
interface Geometry<Element> {
  /** Which of its extents have one origin throughout a window. */
  readonly coordinates: Coordinates;
  /** The extents of a frame, or of a popup's outermost node. */
  outerExtents(node: Node, coordinates: Coordinates): Promise<Box | null>;
  /** Finds the origin and scale at which a frame lies on its window. */
  calibrate(frame: FrameGeometry): Promise<Calibration>;
  /**
   * Gives each of a parent's children its place, with `parent.child(node, space, extents)`, and may correct the extents or
   * the space on the way. A node that is left out is not drawn. A frame and a popup's outermost node do not come here.
   */
  placeChildren(parent: Element, nodes: Node[]): Promise<Element[]>;
  /** Where a subtree starts that this profile has claimed inside a window. The generic answer is only estimated. */
  placeSubtree(parent: Element, node: Node): Promise<{ node: Node; space: Space; extents: Box | null }>;
  /** Whether a look at the screen may tell its place better than the tree has. */
  needsMeasuring(element: Element): boolean;
  /** Takes that look, for a whole window. `readAgain` places the window anew with what has been learnt. */
  measure(elements: readonly Element[], readAgain: () => Promise<readonly Element[]>): Promise<void>;
  /** Whether every element hides what its children draw outside it. */
  readonly parentsClip: boolean;
  /** Whether at least its panels do, so that one without room hides all in it, though that says that it shows. */
  readonly panelsClip: boolean;
  /** Whether it is drawn on a popup surface, although it is placed as a part of its window. */
  isDrawnOnPopup(element: Element): Promise<boolean>;
  /** The parts of its box that are sure to be the element itself, the best first. Null if all of it is. */
  solidParts(element: Element): Promise<Box[] | null>;
  /** The box of the characters from `start` up to `end`, in window coordinates. */
  textBox(element: Element, start: number, end: number): Promise<Box | null>;
}

/** Where a popup is drawn, on a desktop that does not say, or lists it with its shadow. */
interface PopupGeometry {
  /** Whether a popup's screen coordinates count from the same place as its window's. */
  readonly popupsUseScreenCoordinates: boolean;
  /** Whether, on Wayland, a popup's extents say where it asked the compositor to put it. */
  readonly tellsPopupPlace: boolean;
  /** Whether a popup is sure to be where its extents say. */
  popupStaysPut(popup: Node, window: Surface): Promise<boolean>;
  /**
   * Where a popup must be, going by what opened it. `spaceAround` gives the space of the open popup that a node is in. With a
   * margin of 0 the place is proved; with any other, the screen is searched from there. Null where the opener tells nothing.
   */
  placeByOpener(
    popup: Node[],
    believed: Space,
    spaceAround: (node: Node) => Promise<Space | null>,
  ): Promise<Space | null>;
  /** Those of a popup's boxes, the outermost first, that may be what is drawn of it. */
  popupBoxes(boxes: Box[]): Box[];
  /** Another outline that it may have: the box at that index, grown by so much on each side. */
  readonly otherPopupOutline: { readonly index: number; readonly x: number; readonly y: number } | null;
  /** Lays a popup on a listed surface, when none of its boxes has that surface's size. `believed` is where its extents put it. */
  fitPopup(popup: Node, box: Box, surface: Surface, believed: Space): Promise<Calibration | null>;
}

/** What a click at a point meets. */
interface HitTesting<Element> {
  /** Which later siblings are known to be drawn over an earlier one, and to take its clicks. */
  readonly laterOnTop: "all" | "controls" | "none";
  /** Whether a click outside a control's rounded corner misses it. */
  readonly roundCorners: boolean;
  /** Whether an element that holds no control lets clicks through to what it lies over. */
  readonly emptyViewsPassClicks: boolean;
  /** Whether its children may lie outside its box. */
  reachesBeyondBox(element: Element): Promise<boolean>;
  /** Whether it is not drawn, although it says that it shows. */
  isPhantom(element: Element): Promise<boolean>;
  /** Those of some siblings that take clicks in more than their boxes. */
  widerThanTheirBoxes(siblings: Element[]): Promise<Element[]>;
  /** What a web page itself says is at a point. `byBoxes` gives the control that the boxes have there. */
  askPage(document: Element, point: Point<"layout">, byBoxes: Promise<Element | null>): Promise<Node | null>;
  /** Whether a page that has named the same control as the boxes may only have guessed. `contested`: other boxes lie there too. */
  pageMayHaveGuessed(control: Element, contested: boolean, point: Point<"layout">): Promise<boolean>;
}

/** An action that was measured to do what a left click does. */
export interface AllowedAction {
  readonly role: Role;
  /** Its untranslated names. Some toolkits rename it with the control's state. */
  readonly names: readonly string[];
  /** Why the `auto` route goes raw all the same. */
  readonly unless?: Reason;
}

/** A way to choose an option of a drop-down without opening it. */
export interface OptionCommand {
  readonly via: string;
  run(send: Send, dropDown: Node): Promise<boolean>;
}

/** How its controls are worked. */
interface Input<Element> {
  /** Each needs a desktop scenario that compares it with a raw click. */
  readonly actions: readonly AllowedAction[];
  /** What speaks against an allowed action on this control, just now. */
  actionDoubts(control: Element, action: string): Promise<Reason[]>;
  /** What any action risks, even one that is asked for by its name. */
  readonly actionRisk: Reason | null;
  /** Whether it is a drop-down whose opening is known to hang its app for good. */
  hangsOnOpening(element: Element): Promise<boolean>;
  /** How long after an action its handler runs. A second action within that time is lost. */
  readonly actionDelayMs: number;
  readonly eventTiming: EventTiming;
  /** How long an animation may run before a control that was clicked changes its state. */
  reactionMs(element: Element): Promise<number>;
  /** How long a button that a key has pressed may take to do its work, since it is first shown pressed. */
  readonly keyPressesButtonMs: number;
  /** Whether a field or a label says when its app changes its text. */
  readonly announcesTexts: boolean;
  /** Whether a control that nobody has read yet says so when it is shown. */
  readonly announcesNewControls: boolean;
  /** Gives what makes its app send the events that it holds back, of all that an act on it can change. Null where nothing does. */
  eventFlusher(element: Element): (() => Promise<void>) | null;
  /** Whether, on Wayland, a press that it reads together with its release starts a move or resize that never ends. */
  readonly needsPressAlone: boolean;
  /** How long after the click that opened a menu a click in that menu, or beside it, is ignored. */
  readonly menuDeafMs: number;
  /** How long the pointer must have rested at a point of an element for a press to do what a person's does. */
  hoverMs(element: Element, point: Point<"layout">): Promise<number>;
  /** Whether its tooltips take the click of a pointer that jumps onto them. The tree does not list them. */
  readonly tooltipsTakeClicks: boolean;
  /** Whether a menu bar keeps the keyboard after Escape has closed its menu, until a second Escape. */
  readonly menuBarKeepsKeys: boolean;
  /** Whether the menu that an item is in may jump as the pointer enters it. */
  menuMayJump(item: Element): Promise<boolean>;
  /** Null where the drop-down has to be opened. */
  optionCommand(option: Element): Promise<OptionCommand | null>;
  /** Whether an open drop-down lists only the options in view, and marks the one that the keys are on. */
  readonly dropDownIsPaged: boolean;
  /** The keys that expand and collapse a row of a tree. */
  readonly treeKeys: readonly [expand: string, collapse: string];
  /** Whether only a click gives a field the focus as a person would have it. */
  needsClickForFocus(field: Element): Promise<boolean>;
  /** Whether a control takes typed text although it lacks the editable state. */
  takesTextUnsaid(node: Node): Promise<boolean>;
  /** A field's text from another source, where its own is known to lag. Null for any other field. */
  currentText(node: Node): Promise<string | null>;
  /** How long a text is in the units of its offsets. */
  textLength(text: string): number;
  /** The length that `InsertText` wants to be told. Null where that call is not known to work. */
  readonly insertionLength: ((text: string) => number) | null;
}
