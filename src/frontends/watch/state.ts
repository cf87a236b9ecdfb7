/** What the live view's page asks for, twice a second. */
export interface ViewState {
  readonly name: string;
  /** Whether the person's input goes in. */
  readonly control: boolean;
  /** By `pause` or the page's button, and not by `control`. */
  readonly paused: boolean;
  /** The newest first. */
  readonly acts: readonly { readonly time: string; readonly text: string; readonly effect: string }[];
}
