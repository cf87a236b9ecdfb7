/** Why a click takes its route: the code that results carry, and what it means. */
export const reasons = {
  equivalent_action: "the control's action is known to do what a click does",
  requested: "this route was asked for",
  covered: "the control is covered or out of view, so only its action can reach it",
  no_input_channel: "raw input is not available, or the desktop does not say where the control is",
  pointer_only: "only the pointer can do this",
  keyboard_only: "only the keyboard can do this",
  not_on_layout: "the keyboard layout or input method cannot give this text",
  own_interface: "the control offers this through accessibility",
  as_a_person: "the toolkit offers no way but the pointer or the keyboard",
  by_desktop: "the desktop does this when asked",
  already_so: "there was nothing to do, and nothing was sent",
  other_button: "only the left button has an action",
  multiple_clicks: "no action is a double or triple click",
  modifiers: "an action carries no modifier keys, and no key or button that was left down",
  no_window: "no window is there",
  unknown_window: "the desktop does not say which window is there",
  shell_surface: "the desktop's own interface is there, or holds the input",
  no_tree: "accessibility shows no control there",
  unresponsive: "the app did not answer in time",
  ambiguous_window: "the window cannot be told from another of the same app",
  window_moving: "the window is still moving or changing size",
  modal_dialog: "a modal dialog may be in the way",
  popup_open: "an open menu or popup may be in the way",
  unseen_popup: "the focused app shows nothing to accessibility, so a menu of its own may be in the way",
  first_click: "the app has had no real click yet, and until then cannot open a popup on Wayland",
  earlier_popup: "the app was open before truepoint listened, so a menu or an edit may be under way",
  layer_above: "a notification or another layer of the desktop may lie over the point",
  no_actuator: "nothing there has an action that stands for a click",
  position_matters: "the control responds to where it is clicked",
  row_or_cell: "a click on a row or cell does more than any of its actions",
  disabled: "the control is disabled",
  overlap: "something else may lie over the control",
  unseen_overlap: "a check box nearby takes clicks in more than its box, so it may lie over the control",
  near_edge: "the point is too near the control's edge to be sure that it is inside",
  hit_test_disagrees: "the browser's own hit test did not confirm the control",
  unseen_overlay: "this browser's hit test misses an overlay that has no role, so one may lie over the control",
  may_deadlock: "this app can freeze if this action opens a dialog",
  unmeasured_control: "this kind of control may treat a click differently from its action",
  needs_hover: "a page's script drives the control, and may go by where the pointer is",
  redrawn: "the page keeps drawing the control anew, and an action on one that has just gone is lost",
  needs_input_event: "the control may open a popup or use the clipboard, which takes a real input event",
  focus_matters: "a click would take the focus from a field or a row, or scroll to follow it, and an action would not",
} as const;

export type Reason = keyof typeof reasons;

/** Those whose condition is true, in the order given. */
export function reasonsThatHold(conditions: Partial<Record<Reason, boolean>>): Reason[] {
  return (Object.keys(conditions) as Reason[]).filter((reason) => conditions[reason]);
}
