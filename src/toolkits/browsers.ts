const browsers = /firefox|chrom(e|ium)|brave|vivaldi|microsoft-edge|librewolf|epiphany|opera\b|\bzen\b/i;

/** Whether an app id or a window class is that of a web browser. */
export function isBrowser(app: string): boolean {
  return browsers.test(app);
}
