import { suggest } from "./suggest.ts";
import type { SkillBinding, SkillDefinition } from "./types.ts";

type Held = ReadonlyMap<string, SkillDefinition>;

type Activation = {
  /** The binding's skills, then the command's, then those that a keyword woke. */
  active: { skill: SkillDefinition; arguments: string }[];
  unknownCommand?: { name: string; suggestion?: string };
};

const COMMAND = /^\s*\/([\p{L}\p{N}_][\p{L}\p{N}\p{M}_.:-]*)(?:,?\s+|$)/u;
/** A letter that would carry a word on. Scripts that are written without spaces have no such edge. */
const JOINING = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}ー])[\\p{L}\\p{N}\\p{M}_]";
const STARTS_JOINING = new RegExp(`^${JOINING}`, "u");
const ENDS_JOINING = new RegExp(`${JOINING}$`, "u");

const folded = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

function holdsWord(text: string, word: string): boolean {
  const joins = (left: string, right: string): boolean => ENDS_JOINING.test(left) && STARTS_JOINING.test(right);
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    if (!joins(text.slice(Math.max(0, at - 2), at), word) && !joins(word, text.slice(end, end + 2))) return true;
  }
  return false;
}

/** The skills that a worker may use at all: those it holds, narrowed by `allowed`. An active one is always allowed. */
export function usableSkills(held: Held, { active, allowed }: SkillBinding): SkillDefinition[] {
  const names = allowed && new Set([...allowed, ...active]);
  return [...held.values()].filter((skill) => !names || names.has(skill.name));
}

/** The skills that the model may bring in with `loadSkill`. Those that are always active need no loading. */
export function loadableSkills(held: Held, binding: SkillBinding): SkillDefinition[] {
  return usableSkills(held, binding).filter((skill) => skill.modelInvocable && !binding.active.includes(skill.name));
}

/** The skills that are active for a message before the model has loaded any. */
export function activateSkills(turn: { held: Held; binding: SkillBinding; message: string }): Activation {
  const { held, binding, message } = turn;
  const usable = usableSkills(held, binding);
  const [command = "", typed] = COMMAND.exec(message) ?? [];
  const name = typed?.replace(/[.:]$/, "");
  const exact = usable.find((skill) => skill.name === name);
  const invoked = exact ?? (name ? usable.find((skill) => folded(skill.name) === folded(name)) : undefined);
  const text = folded(message);
  const woken = usable.filter(
    (skill) => skill.modelInvocable && skill.keywords.some((k) => holdsWord(text, folded(k))),
  );
  const skills = new Set([...binding.active.map((each) => held.get(each)), invoked, ...woken]);
  const rest = message.slice(command.length).trim();
  const active = [...skills].flatMap((skill) =>
    skill ? [{ skill, arguments: skill === invoked ? rest : message }] : [],
  );
  if (!name || invoked) return { active };
  const names = usable.map((skill) => skill.name);
  const suggestion = suggest(name, names) ?? names.find((each) => folded(each).startsWith(folded(name)));
  return { active, unknownCommand: { name, suggestion } };
}

/** Puts the arguments, as plain text, in place of each `$ARGUMENTS`. No other `$` means anything. */
export function withArguments(text: string, args: string): string {
  return text.replace(/\$ARGUMENTS\b/g, () => args);
}
