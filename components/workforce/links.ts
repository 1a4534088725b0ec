import { type Target, targetSchema } from "@/lib/team/draft-schema.ts";

export type Query = Record<string, string | string[] | undefined>;

export function nameOf(target: Target): string {
  return "id" in target ? target.id : target.kind === "prompt" ? target.file : target.name;
}

/** `worker=eng.lead`, `private=scout`, `team=eng`, or `skill=review` with the `place`, `team` or `worker` that holds it. A prompt file adds `file` to its skill's. */
function queryOf(target: Target): URLSearchParams {
  if (target.kind === "prompt")
    return new URLSearchParams([...queryOf({ ...target, kind: "skill" }), ["file", target.file]]);
  const place = target.kind === "skill" && target.place !== "workspace" ? target.place : {};
  return new URLSearchParams({ [target.kind]: nameOf(target), ...(typeof place === "string" ? { place } : place) });
}

export function targetOf({ skill, file, worker, team, place, private: own }: Query): Target | undefined {
  const holder = worker ? { worker } : team ? { team } : (place ?? "workspace");
  const named = [
    skill && { kind: file ? "prompt" : "skill", name: skill, place: holder, file },
    worker && { kind: "worker", id: worker },
    own && { kind: "private", id: own },
    team && { kind: "team", name: team },
  ];
  return targetSchema.safeParse(named.find(Boolean)).data;
}

export function listHref({ kind }: Target): string {
  return kind === "skill" || kind === "prompt" ? "/skills" : "/workforce";
}

export function editHref(target: Target): string {
  return `${listHref(target)}/edit?${queryOf(target)}`;
}

export function forkHref(target: Target): string {
  return `/workforce/new?${queryOf(target)}`;
}
