import { clsx } from "clsx";
import { ChevronRight, FileQuestion } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { isProse, type Target } from "@/lib/team/draft-schema.ts";
import { listHref, nameOf } from "../links.ts";
import { Unloaded } from "../unloaded.tsx";
import type { Opening, useEditor } from "./use-editor.ts";

const listName = (target: Target): string => (listHref(target) === "/skills" ? "Skills" : "Workforce");

export function Breadcrumb({ opening: { target, isNew, from } }: { opening: Opening }): ReactNode {
  const fresh = from ? `Fork of ${nameOf(from)}` : `New ${target.kind === "skill" ? "skill" : "worker"}`;
  return (
    <span className="flex items-center gap-1">
      <Link href={listHref(target)} className="font-normal text-muted -outline-offset-2 hover:text-ink">
        {listName(target)}
      </Link>
      <ChevronRight className={clsx("size-3.5 text-faint", !isNew && "max-sm:hidden")} />
      <span className={clsx("truncate", !isNew && "max-sm:sr-only")}>{isNew ? fresh : nameOf(target)}</span>
    </span>
  );
}

/** Whether there is something to edit. Prose can be written where there is none yet. */
export function isOpen(state: ReturnType<typeof useEditor>): state is Required<ReturnType<typeof useEditor>> {
  const { editor } = state;
  return Boolean(
    editor && (editor.file.version || editor.dirty || editor.opening.isNew || isProse(editor.opening.target)),
  );
}

/** The page of a file that is loading, cannot be read or is not there. */
export function ClosedEditor({ opening, state }: { opening: Opening; state: ReturnType<typeof useEditor> }): ReactNode {
  const { target } = opening;
  const back = (
    <Button asChild>
      <Link href={listHref(target)}>Back to {listName(target)}</Link>
    </Button>
  );
  return (
    <>
      <PageHeader title={<Breadcrumb opening={opening} />} />
      {state.editor ? (
        <EmptyState icon={<FileQuestion />} title={`There is no ${nameOf(target)}`} action={back}>
          It may have been renamed or deleted.
        </EmptyState>
      ) : (
        <Unloaded query={state.query} />
      )}
    </>
  );
}
