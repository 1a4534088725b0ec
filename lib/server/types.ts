import type { FileReport, SkillDefinition, WorkerDefinition } from "../definitions/types.ts";

export type WorkerSummary = Pick<WorkerDefinition, "id" | "team" | "description" | "flow" | "takes" | "delegates"> & {
  skills: Pick<SkillDefinition, "name" | "description" | "argumentHint">[];
};

/** What `GET /api/workers` answers. */
export type Roster = {
  workers: WorkerSummary[];
  /** Whom a new chat opens with. Nothing when the roster is empty. */
  defaultWorker?: string;
  /** Whether the demo model answers, because no real one is connected. */
  demo: boolean;
  /** The files that have errors. Empty for anyone but the owner. */
  problems: FileReport[];
};
