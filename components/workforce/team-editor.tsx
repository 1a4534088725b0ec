"use client";

import type { ReactNode } from "react";
import type { Target } from "@/lib/team/draft-schema.ts";
import { ClosedEditor, isOpen } from "./editor/closed-editor.tsx";
import { EditorFrame } from "./editor/editor-frame.tsx";
import { useEditor } from "./editor/use-editor.ts";
import { nameOf } from "./links.ts";

export function TeamEditor({ target, isOwner }: { target: Target; isOwner: boolean }): ReactNode {
  const state = useEditor({ target });
  if (!isOpen(state)) return <ClosedEditor opening={{ target }} state={state} />;
  const lead = (
    <div>
      <h2 className="text-base font-semibold">Team instructions</h2>
      <p className="text-muted">Every worker of {nameOf(target)} reads this before its own instructions.</p>
    </div>
  );
  return <EditorFrame editor={state.editor} isOwner={isOwner} lead={lead} />;
}
