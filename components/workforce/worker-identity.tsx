import Link from "next/link";
import { Fragment, type ReactNode, useId } from "react";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { MAX_PRIVATE_WORKERS, type Target } from "@/lib/team/draft-schema.ts";
import type { WorkerCard } from "@/lib/team/types.ts";
import { FormField, Pair } from "./editor/form-parts.tsx";
import type { Editor } from "./editor/use-editor.ts";
import { editHref, nameOf } from "./links.ts";

const places = [
  { value: "worker", label: "In the workspace" },
  { value: "private", label: "Private" },
] as const;

/** The id of a new worker, and where it is kept. */
export function WorkerIdentity({
  editor,
  workers,
  isOwner,
}: {
  editor: Editor;
  workers: WorkerCard[];
  isOwner: boolean;
}): ReactNode {
  const teamList = useId();
  const { target } = editor.edits;
  const own = target.kind === "private";
  const id = nameOf(target);
  const [team, name] =
    own || !id.includes(".") ? ["", id] : [id.slice(0, id.indexOf(".")), id.slice(id.indexOf(".") + 1)];
  const word = (typed: string): string => typed.trimStart().replace(/[\s.]+/g, "-");
  const set = (kind: "worker" | "private", inTeam: string, named: string): void =>
    editor.change({
      target: { kind, id: kind === "worker" && inTeam ? `${word(inTeam)}.${word(named)}` : word(named) },
    });
  const kind = own ? "private" : "worker";
  const hired = workers.filter((worker) => worker.target.kind === "private").length;
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        {isOwner && (
          <Segmented
            label="Where it is kept"
            options={places}
            value={kind}
            onChange={(place) => set(place, team, name)}
          />
        )}
        <p className="text-xs text-faint">
          {own
            ? `Only you can see and use it. You have ${hired} of ${MAX_PRIVATE_WORKERS} private workers.`
            : "A WORKER.md on disk, which everyone here can use."}
        </p>
      </div>
      <Pair>
        <FormField
          path="name"
          label="Name"
          hint={name ? `Others know it as ${id}.` : "Letters, digits, hyphens and underscores."}
        >
          <Input
            autoFocus
            value={name}
            placeholder="analyst"
            autoCapitalize="off"
            spellCheck={false}
            onChange={({ target: { value } }) => set(kind, team, value)}
          />
        </FormField>
        {!own && (
          <Field label="Team" hint="Optional. A new name makes a new team.">
            <Input
              value={team}
              list={teamList}
              placeholder="No team"
              autoCapitalize="off"
              spellCheck={false}
              onChange={({ target: { value } }) => set(kind, value, name)}
            />
            <datalist id={teamList}>
              {[...new Set(workers.flatMap((worker) => worker.team ?? []))].map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
          </Field>
        )}
      </Pair>
    </>
  );
}

export function WorkerHeading({ target, callers }: { target: Target; callers: WorkerCard[] }): ReactNode {
  return (
    <div className="flex items-center gap-3">
      <Avatar name={nameOf(target)} className="size-10 text-base!" />
      <div className="min-w-0">
        <h2 className="truncate text-lg/6 font-semibold tracking-tight">{nameOf(target)}</h2>
        <p className="text-xs text-faint">
          {callers.length === 0 ? "No other worker delegates to it" : "Works for "}
          {callers.map((caller, index) => (
            <Fragment key={caller.name}>
              {index > 0 && ", "}
              <Link href={editHref(caller.target)} className="link">
                {caller.name}
              </Link>
            </Fragment>
          ))}
        </p>
      </div>
    </div>
  );
}
