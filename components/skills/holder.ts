import type { Target } from "@/lib/team/draft-schema.ts";

/** Who alone holds a skill, in words. Nothing when every worker does. */
export function holderOf(target: Target): string | undefined {
  if (target.kind !== "skill" || typeof target.place === "string") return undefined;
  return "team" in target.place ? `Team ${target.place.team}` : `Worker ${target.place.worker}`;
}
