/** Where an agent's words go: to the person watching, and into the coordinator's history. */
export type Visibility = { client: boolean; history: boolean };

/** A skill's teammate, with its `prompt-ref` read or its `agent-ref` and overrides resolved. */
export type AgentDefinition = {
  name: string;
  /** One short line for the roster: its own, or else cut from the prompt. */
  description: string;
  /** `$ARGUMENTS` is still in it. */
  prompt: string;
  /** Catalog keys, and perhaps `taskTools`. */
  tools: string[];
  model?: string;
  visibility: Visibility;
  contextSupply?: "conversation";
};

export type SkillDefinition = {
  name: string;
  description: string;
  /** `$ARGUMENTS` is still in it. */
  body: string;
  argumentHint?: string;
  keywords: string[];
  /** False under `disable-model-invocation`. */
  modelInvocable: boolean;
  /** Catalog keys. Nothing means the whole catalog. */
  allowedTools?: string[];
  agents: AgentDefinition[];
  /** The absolute path of its folder, for a skill on disk. */
  folder?: string;
};

export type SkillBinding = { active: string[]; allowed?: string[]; delegation?: boolean; guidance?: boolean };
type Routing = "judgment" | "best-fit" | "round-robin" | "everyone";

export type WorkerDefinition = {
  id: string;
  team?: string;
  description: string;
  instructions: string;
  /** The body of its team's TEAM.md. */
  teamInstructions?: string;
  flow: string;
  model?: string;
  /** Grants these catalog keys and caps what skills bring. Nothing means no grant and no cap. */
  tools?: string[];
  skills: SkillBinding;
  delegates: string[];
  takes: "posts" | "tasks" | "both";
  routing: Routing;
  fallback?: string;
  rounds: number;
};

export type Problem = { line: number; message: string; fix: string };

export type FileReport = {
  path: string;
  kind: "skill" | "worker" | "team" | "subagent";
  name: string;
  description: string;
  errors: Problem[];
  warnings: Problem[];
};

/** The workspace's files at one moment. An edit makes a new one, so a turn can keep the one it began with. */
export type Definitions = {
  /** Sorted by id. A file with an error is in `reports` only. */
  workers: ReadonlyMap<string, WorkerDefinition>;
  /** The skills that this worker holds, by name. The nearest folder wins a name. */
  skillsOf(worker: WorkerDefinition): ReadonlyMap<string, SkillDefinition>;
  reports: readonly FileReport[];
};
