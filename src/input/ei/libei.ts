import { messageOf, TruepointError } from "../../contract/errors.js";
import { type Library, loadLibrary } from "../library.js";

const declarations = {
  newSender: "void *ei_new_sender(void *)",
  free: "void *ei_unref(void *)",
  setName: "void ei_configure_name(void *, const char *)",
  useSocket: "int ei_setup_backend_fd(void *, int)",
  descriptor: "int ei_get_fd(void *)",
  dispatch: "void ei_dispatch(void *)",
  now: "uint64_t ei_now(void *)",
  nextEvent: "void *ei_get_event(void *)",
  freeEvent: "void *ei_event_unref(void *)",
  eventType: "int ei_event_get_type(void *)",
  eventSeat: "void *ei_event_get_seat(void *)",
  eventDevice: "void *ei_event_get_device(void *)",
  bind: "void ei_seat_bind_capabilities(void *, ...)",
  newPing: "void *ei_new_ping(void *)",
  ping: "void ei_ping(void *)",
  freePing: "void *ei_ping_unref(void *)",
  keepDevice: "void *ei_device_ref(void *)",
  freeDevice: "void *ei_device_unref(void *)",
  can: "bool ei_device_has_capability(void *, int)",
  start: "void ei_device_start_emulating(void *, uint32_t)",
  frame: "void ei_device_frame(void *, uint64_t)",
  move: "void ei_device_pointer_motion_absolute(void *, double, double)",
  button: "void ei_device_button_button(void *, uint32_t, bool)",
  wheel: "void ei_device_scroll_discrete(void *, int32_t, int32_t)",
  glide: "void ei_device_scroll_delta(void *, double, double)",
  key: "void ei_device_keyboard_key(void *, uint32_t, bool)",
};

export const capabilities = { pointer: 1 << 1, keyboard: 1 << 2, wheel: 1 << 4, buttons: 1 << 5 };
export const events = { disconnect: 2, seatAdded: 3, deviceRemoved: 6, devicePaused: 7, deviceResumed: 8, pong: 90 };

let loaded: Library<typeof declarations> | undefined;

/** libei, the client of a compositor's emulated input. It is loaded at its first use. */
export function libei(): Library<typeof declarations> {
  try {
    return (loaded ??= loadLibrary("libei.so.1", declarations));
  } catch (cause) {
    throw new TruepointError("input_unavailable", `Cannot load libei 1.4 or later: ${messageOf(cause)}.`, {
      fix: "Install it: `sudo pacman -S libei`, `sudo apt install libei1` or `sudo dnf install libei`.",
      cause,
    });
  }
}
