"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { ClosedEditor, isOpen } from "@/components/workforce/editor/closed-editor.tsx";
import { EditorFrame } from "@/components/workforce/editor/editor-frame.tsx";
import { useEditor } from "@/components/workforce/editor/use-editor.ts";
import { editHref } from "@/components/workforce/links.ts";
import type { Target } from "@/lib/team/draft-schema.ts";

type PromptEditorProps = { target: Extract<Target, { kind: "prompt" }>; isOwner: boolean };

export function PromptEditor({ target, isOwner }: PromptEditorProps): ReactNode {
  const state = useEditor({ target });
  if (!isOpen(state)) return <ClosedEditor opening={{ target }} state={state} />;
  const lead = (
    <div>
      <h2 className="text-base font-semibold">Prompt file</h2>
      <p className="text-muted">
        The instructions of an agent of{" "}
        <Link href={editHref({ ...target, kind: "skill" })} className="link">
          {target.name}
        </Link>
        .
      </p>
    </div>
  );
  return <EditorFrame editor={state.editor} isOwner={isOwner} lead={lead} />;
}
