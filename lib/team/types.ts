import type { User } from "../access/types.ts";
import type { SkillForm } from "../definitions/skill-form-schema.ts";
import type { Problem, WorkerDefinition } from "../definitions/types.ts";
import type { WorkerForm } from "../definitions/worker-form-schema.ts";
import type { Settings, SettingsPatch, SettingsView } from "../models/settings-schema.ts";
import type { ModelList, ProviderTest } from "../models/types.ts";
import type { CatalogStatus } from "../tools/types.ts";
import type { Draft, Target } from "./draft-schema.ts";

/** A file in a list. One with errors did not load, and only the owner or its author sees it. */
export type Card = {
  target: Target;
  name: string;
  description: string;
  path: string;
  errors: Problem[];
  warnings: Problem[];
};
export type WorkerCard = Card &
  Pick<WorkerDefinition, "team" | "delegates"> &
  Partial<Pick<WorkerDefinition, "flow" | "takes" | "routing">>;
export type SkillCard = Card & { agents: string[] };
export type Workforce = { workers: WorkerCard[]; teams: Card[] };

export type Choice = { value: string; hint?: string };
/** What a form's pickers offer. */
export type Choices = Record<"tools" | "skills" | "models" | "flows" | "agents", Choice[]>;

export type Form = WorkerForm | SkillForm;
/** With no `version` the file does not exist yet. With no `form` it is edited as text. */
export type OpenFile = { source: string; version?: string; form?: Form };

/** `field` is a dotted path into the form, or `name`. One that comes from the form alone has no line. */
export type Finding = { severity: "error" | "warning"; message: string; fix?: string; line?: number; field?: string };
export type TaskTools = { gets: "yes" | "sometimes" | "no"; reasons: string[] };

export type Preview = {
  path: string;
  /** The text that a save would write. */
  source: string;
  /** False when a field is so wrong that `source` leaves its edits out. */
  whole: boolean;
  /** The form for `source`, unless it has none or its frontmatter cannot be read. */
  form?: Form;
  findings: Finding[];
  taskTools?: TaskTools;
};

/** After a conflict, `file` is what is there now, and nothing was written. */
type Saved = { conflict: boolean; file: OpenFile };

export type SettingsState = {
  settings: SettingsView;
  demo: boolean;
  /** The model that answers when a worker names none. */
  modelInUse?: string;
  /** Why no chat could be answered by the default model. */
  modelProblem?: string;
  fixedBudget: Partial<Settings["budget"]>;
  tools: CatalogStatus;
  /** The names of granted folders that are no longer there. */
  missingFolders: string[];
};

/** The files behind the workforce and skills pages. Each method enforces who may do what. */
export interface TeamFiles {
  workforce(user: User): Promise<Workforce>;
  skills(user: User): SkillCard[];
  /** `workerId` need not exist: it decides which skills are held. */
  choices(workerId: string): Choices;
  /** A file that is not there opens empty, with no version. */
  open(user: User, target: Target): Promise<OpenFile>;
  /** A worker's text as the start of a new one, with its team's instructions written in. */
  fork(user: User, target: Target): Promise<OpenFile>;
  preview(user: User, draft: Draft): Promise<Preview>;
  /** Refuses a draft with an error. */
  save(user: User, draft: Draft): Promise<Saved>;
  /** Gives back where it now is. A worker's `name` is its whole id, so this also moves it between teams. */
  rename(user: User, target: Target, name: string): Promise<Target>;
  remove(user: User, target: Target, version: string): Promise<void>;
}

/** Behind the settings pages. It trusts its caller to be the owner. */
export interface TeamSettings {
  settings(): SettingsState;
  changeSettings(patch: SettingsPatch): SettingsState;
  listModels(provider: string): Promise<ModelList>;
  /** If the call succeeds while no model would answer a chat, the tested one becomes the default. */
  testProvider(provider: string): Promise<ProviderTest>;
}

export type Team = TeamFiles & TeamSettings;
