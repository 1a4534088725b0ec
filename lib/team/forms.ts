import type { z } from "zod";
import { readFrontmatter } from "../definitions/frontmatter.ts";
import { normalKey } from "../definitions/keys.ts";
import type { Entry } from "../definitions/outline.ts";
import { problemOf } from "../definitions/refusal.ts";
import { applySkillForm, skillFormOf } from "../definitions/skill-form.ts";
import { skillFormSchema } from "../definitions/skill-form-schema.ts";
import { applyWorkerForm, workerFormOf } from "../definitions/worker-form.ts";
import { workerFormSchema } from "../definitions/worker-form-schema.ts";
import { type Draft, isProse, type Target } from "./draft-schema.ts";
import { explained } from "./shelves.ts";
import type { Finding, Form } from "./types.ts";

/** Nothing for prose, or for a frontmatter that cannot be read. */
export function formOf(target: Target, source: string): Form | undefined {
  if (isProse(target)) return undefined;
  try {
    return target.kind === "skill" ? skillFormOf(source) : workerFormOf(source);
  } catch (error) {
    return void problemOf(error);
  }
}

type Applied = { source: string; findings: Finding[] };

/** The draft's text with its form written in, and what is wrong with the form. */
export function applyForm({ target, source, form }: Draft): Applied {
  if (!form || isProse(target)) return { source, findings: [] };
  return explained(() =>
    target.kind === "skill"
      ? applied(source, form, skillFormSchema, skillFormOf, applySkillForm)
      : applied(source, form, workerFormSchema, workerFormOf, applyWorkerForm),
  );
}

/** A field that is wrong keeps the file's value, so that the rest of the form can still be previewed. */
function applied<Shape extends Form>(
  source: string,
  form: object,
  schema: z.ZodType<Shape>,
  read: (source: string) => Shape,
  apply: (source: string, form: Shape) => string,
): Applied {
  const { data, error } = schema.safeParse(form);
  if (!error) return { source: apply(source, data), findings: [] };
  const wrong = new Set(error.issues.map(({ path }) => path[0]));
  const before = read(source);
  const kept = Object.entries({ ...before, description: before.description || "…" }).filter(([key]) => wrong.has(key));
  const rest = schema.safeParse({ ...form, ...Object.fromEntries(kept) }).data;
  return {
    source: rest ? apply(source, rest) : source,
    findings: error.issues.map(({ path, message }) => ({ severity: "error", message, field: path.join(".") })),
  };
}

const FIELD_OF_KEY: Record<string, string> = {
  "argument-hint": "argumentHint",
  "allowed-tools": "allowedTools",
  prompt: "value",
  "prompt-ref": "value",
  "agent-ref": "value",
};

/** Says which field of the form a line of the source belongs to. An agent goes by its place, as in the form. */
export function fieldFinder(source: string): (line: number) => string | undefined {
  const { entries } = readFrontmatter(source);
  const at = (level: Entry[], line: number): Entry | undefined =>
    level.find(({ start, end }) => start < line && line <= end);
  const fieldOf = ({ key }: Entry): string => FIELD_OF_KEY[normalKey(key)] ?? normalKey(key);
  return (line) => {
    const entry = at(entries, line);
    const agent = entry && fieldOf(entry) === "agents" && at(entry.children, line);
    if (!agent) return entry && fieldOf(entry);
    const setting = at(agent.children, line);
    return ["agents", entry.children.indexOf(agent), ...(setting ? [fieldOf(setting)] : [])].join(".");
  };
}
