import { z } from "zod";
import { rectSchema } from "../ipc/replies.js";

export const nodeSchema = z.object({
  id: z.int(),
  type: z.string(),
  name: z.string().nullable(),
  layout: z.string().optional(),
  rect: rectSchema,
  deco_rect: rectSchema,
  window_rect: rectSchema,
  focused: z.boolean(),
  focus: z.array(z.int()),
  fullscreen_mode: z.int().optional(),
  // Outputs.
  scale: z.number().optional(),
  transform: z.string().optional(),
  current_workspace: z.string().nullish(),
  // Windows.
  geometry: rectSchema.optional(),
  pid: z.int().optional(),
  shell: z.string().optional(),
  visible: z.boolean().optional(),
  foreign_toplevel_identifier: z.string().nullish(),
  app_id: z.string().nullish(),
  window: z.int().nullish(),
  window_properties: z
    .object({ class: z.string().nullish(), transient_for: z.int().nullish(), window_type: z.string().nullish() })
    .optional(),
  get nodes(): z.ZodArray<typeof nodeSchema> {
    return z.array(nodeSchema);
  },
  get floating_nodes(): z.ZodArray<typeof nodeSchema> {
    return z.array(nodeSchema);
  },
});

export type SwayNode = z.infer<typeof nodeSchema>;

export function descendants(node: SwayNode): SwayNode[] {
  return [node, ...[...node.nodes, ...node.floating_nodes].flatMap(descendants)];
}
