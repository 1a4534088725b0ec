import { isMap } from "./frontmatter.ts";
import { FOREIGN_KEYS, normalKey } from "./keys.ts";
import { BETWEEN_NAMES, splitNames } from "./names.ts";
import type { Entry } from "./outline.ts";
import { quote, suggest } from "./suggest.ts";
import type { FileReport } from "./types.ts";

export type Findings = Pick<FileReport, "errors" | "warnings">;
type Field = { key: string; value: unknown; entry?: Entry };

/** More than this many problems of one kind in a file help nobody. */
const MAX_PROBLEMS = 50;

/** A map of the frontmatter, read key by key. A value of the wrong shape is reported at its line and reads as unset. */
export class Fields {
  readonly #fields = new Map<string, Field>();
  readonly #findings: Findings;
  readonly #line: number;
  readonly #normal: (key: string) => string;

  constructor(data: Record<string, unknown>, entries: Entry[], findings: Findings, line = 1, normal = normalKey) {
    this.#findings = findings;
    this.#line = line;
    this.#normal = normal;
    for (const [key, value] of Object.entries(data)) this.#fields.set(normal(key), { key, value });
    for (const entry of entries) {
      const field = this.#fields.get(normal(entry.key));
      if (!field) continue;
      const earlier = field.entry;
      Object.assign(field, { entry, value: data[entry.key] });
      if (!earlier) continue;
      const message = `${quote(entry.key)} is also set on line ${earlier.start + 1}; the later one counts.`;
      this.warn(entry.key, message, "Remove one of the two.");
    }
  }

  /** The keys as they were written. */
  keys(): string[] {
    return [...this.#fields.values()].map((field) => field.key);
  }

  /** Whether the key is written at all, even with no value. */
  mentions(key: string): boolean {
    return this.#fields.has(this.#normal(key));
  }

  raw(key: string): unknown {
    const value = this.#fields.get(this.#normal(key))?.value;
    return value === null || value === "" ? undefined : value;
  }

  line(key: string): number {
    const entry = this.#fields.get(this.#normal(key))?.entry;
    return entry ? entry.start + 1 : this.#line;
  }

  error(key: string, message: string, fix: string): undefined {
    if (this.#findings.errors.length < MAX_PROBLEMS) this.#findings.errors.push({ line: this.line(key), message, fix });
  }

  warn(key: string, message: string, fix: string): undefined {
    const { warnings } = this.#findings;
    if (warnings.length < MAX_PROBLEMS) warnings.push({ line: this.line(key), message, fix });
  }

  text(key: string): string | undefined {
    const value = this.raw(key);
    if (value === undefined || typeof value === "string") return value?.trim() || undefined;
    return this.error(key, `${key} must be text.`, "Write it on one line, in double quotes.");
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const typed = this.text(key);
    if (typed === undefined) return undefined;
    const choice = choices.find((each) => each === typed) ?? choices.find((c) => normalKey(c) === normalKey(typed));
    if (choice) return choice;
    const near = suggest(typed, choices);
    const fix = `${near ? `Did you mean ${near}? ` : ""}Use one of: ${choices.join(", ")}.`;
    return this.error(key, `${key} cannot be ${quote(typed)}.`, fix);
  }

  flag(key: string): boolean | undefined {
    const typed = this.text(key);
    if (typed === undefined) return undefined;
    if (/^(?:true|yes|on|y|1)$/i.test(typed)) return true;
    if (/^(?:false|no|off|n|0)$/i.test(typed)) return false;
    return this.error(key, `${key} cannot be ${quote(typed)}.`, "Use true or false.");
  }

  /** A YAML list or a typed one, without repeats. */
  list(key: string, separator = BETWEEN_NAMES): string[] | undefined {
    const value = this.raw(key);
    if (value === undefined) return undefined;
    const items = [value].flat().filter((item) => item !== null);
    if (items.every((item) => typeof item === "string")) {
      return [...new Set(items.flatMap((item) => splitNames(item, separator)))];
    }
    return this.error(key, `${key} must be a list of names.`, `Write it as ${key}: [one, another].`);
  }

  /** The map under a key, if it holds one. With `normal` the identity, its keys are names and keep their spelling. */
  map(key: string, normal = normalKey): Fields | undefined {
    const field = this.#fields.get(this.#normal(key));
    if (!isMap(field?.value)) return undefined;
    return new Fields(field.value, field.entry?.children ?? [], this.#findings, this.line(key), normal);
  }

  /** Warns of keys that look like slips for `ours`. Others are kept in silence, unless the map is `closed`. */
  checkKeys(ours: string[], closed = false): void {
    for (const [key, field] of this.#fields) {
      if (ours.includes(key) || (!closed && FOREIGN_KEYS.includes(key))) continue;
      const unused = ours.filter((each) => !this.mentions(each));
      const near = suggest(key, unused);
      const fix = near ? `Did you mean ${near}?` : `Use one of: ${ours.join(", ")}.`;
      if (near || closed) this.warn(field.key, `${quote(field.key)} is not a known key and has no effect.`, fix);
    }
  }
}
