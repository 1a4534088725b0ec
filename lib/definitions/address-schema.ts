import { z } from "zod";

const NAME = "[\\p{L}\\p{N}_][\\p{L}\\p{N}\\p{M}_-]{0,79}";
const NAME_RULE = "Use letters, digits, hyphens and underscores.";

/** `NAME` or `TEAM.NAME`. */
export const workerIdSchema = z.string().regex(new RegExp(`^${NAME}(?:\\.${NAME})?$`, "u"), NAME_RULE);
const teamNameSchema = z.string().regex(new RegExp(`^${NAME}$`, "u"), NAME_RULE);
/** Looser than a worker's, because skills come from elsewhere with their folders already named. */
const skillNameSchema = z.string().regex(/^[^\p{C}./\\][^\p{C}/\\]{0,127}$/u, "Use a name that a folder can have.");

/** Whose `skills/` folder a skill is in. */
const placeSchema = z.union([
  z.enum(["workspace", "org"]),
  z.strictObject({ team: teamNameSchema }),
  z.strictObject({ worker: workerIdSchema }),
]);

const promptFileSchema = z
  .string()
  .max(500)
  .regex(
    /^(?:\.\/)?(?!skill\.md$)(?:[^\p{C}./\\][^\p{C}/\\]*\/)*[^\p{C}./\\][^\p{C}/\\]*\.(?:md|txt)$/iu,
    "Name a .md or .txt file in the skill's folder.",
  );

/** Names a definition file. The only path in one is that of a `prompt-ref`, from its skill's folder. */
export const addressSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("worker"), id: workerIdSchema }),
  z.object({ kind: z.literal("skill"), name: skillNameSchema, place: placeSchema }),
  z.object({ kind: z.literal("prompt"), name: skillNameSchema, place: placeSchema, file: promptFileSchema }),
  z.object({ kind: z.literal("team"), name: teamNameSchema }),
]);

export type Place = z.infer<typeof placeSchema>;
export type Address = z.infer<typeof addressSchema>;
