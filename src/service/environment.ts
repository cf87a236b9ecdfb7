import type { DesktopAddress } from "../desktops/discovery/address.js";
import { desktopEnvironment, without } from "../desktops/discovery/environment.js";
import { accessibilityOn } from "../toolkits/variables.js";

/**
 * What a service is started with. It serves every client and starts their apps, so of the variables of `caller`, which
 * happens to start it, it gets only truepoint's own setting.
 */
export async function serviceEnvironment(
  address: DesktopAddress,
  caller: NodeJS.ProcessEnv,
): Promise<Record<string, string>> {
  const { TRUEPOINT_APP_TIMEOUT } = caller;
  return {
    // Loaders and debuggers that are meant for the person's own programs are not the service's.
    ...without(await desktopEnvironment(address), /^NODE_OPTIONS$/),
    // The apps that it starts inherit these, and so have a tree.
    ...accessibilityOn,
    ...(TRUEPOINT_APP_TIMEOUT && { TRUEPOINT_APP_TIMEOUT }),
  };
}
