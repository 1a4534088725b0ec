import { CircleAlert, CircleCheck, CircleDot, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { plural } from "@/components/ui/format.ts";
import { Tooltip } from "@/components/ui/tooltip.tsx";
import type { Finding } from "@/lib/team/types.ts";
import type { Editor } from "./use-editor.ts";
import type { Saving } from "./use-save.ts";

/** The buttons are on the left, where no toast covers them. */
export function SaveBar({
  editor,
  saving,
  findings,
}: {
  editor: Editor;
  saving: Saving;
  findings: Finding[];
}): ReactNode {
  const [asking, setAsking] = useState(false);
  const { dirty, opening, edits } = editor;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  const verb = !opening.isNew ? "Save" : edits.target.kind === "private" ? "Hire" : "Create";
  const state = dirty ? "Unsaved edits" : edits.base.version ? "Saved" : "Not saved yet";
  return (
    <footer className="flex h-12 shrink-0 items-center gap-2 border-t px-4 md:px-6">
      <Tooltip label={verb} shortcut="Ctrl/⌘ S">
        <Button variant="primary" disabled={!dirty && !opening.isNew} busy={saving.busy} onClick={saving.save}>
          {verb}
        </Button>
      </Tooltip>
      {dirty && (
        <Button variant="ghost" onClick={() => setAsking(true)}>
          Discard
        </Button>
      )}
      <p
        role="status"
        className="ml-2 flex min-w-0 items-center gap-x-3 text-xs whitespace-nowrap text-muted *:flex *:items-center *:gap-1.5 [&_svg]:size-3.5"
      >
        <span>
          {state === "Saved" ? <CircleCheck className="text-success" /> : <CircleDot className="text-faint" />}
          {state}
        </span>
        {errors > 0 && (
          <span className="text-danger">
            <CircleAlert /> {plural(errors, "error")}
          </span>
        )}
        {warnings > 0 && (
          <span className="text-warning max-sm:hidden!">
            <TriangleAlert /> {plural(warnings, "warning")}
          </span>
        )}
      </p>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title="Discard your edits?"
        description="They have not been saved, and cannot be brought back."
        action="Discard"
        onConfirm={() => editor.reset()}
      />
    </footer>
  );
}
