import { type Reading, readDocument } from "./read-document.ts";

export type Team = { description: string; instructions: string };

export function readTeam({ name, source, path }: { name: string; source: string; path: string }): Reading<Team> {
  return readDocument({ path, kind: "team", name }, source, ({ fields, body }) => {
    for (const key of ["tools", "model", "skills", "delegates", "flow"].filter((each) => fields.mentions(each))) {
      fields.warn(key, `${key} has no effect in a TEAM.md.`, "Set it in each WORKER.md.");
    }
    fields.checkKeys(["description"]);
    return { description: fields.text("description") ?? "", instructions: body };
  });
}
