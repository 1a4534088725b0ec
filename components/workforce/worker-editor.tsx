"use client";

import { GitFork, MessageSquare } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import type { WorkerForm } from "@/lib/definitions/worker-form-schema.ts";
import { ClosedEditor, isOpen } from "./editor/closed-editor.tsx";
import { EditorFrame } from "./editor/editor-frame.tsx";
import { type Opening, useEditor } from "./editor/use-editor.ts";
import { forkHref, nameOf } from "./links.ts";
import { useWorkforce } from "./queries.ts";
import { useStartChat } from "./start-chat.ts";
import { showsField, WorkerFields } from "./worker-fields.tsx";
import { WorkerHeading, WorkerIdentity } from "./worker-identity.tsx";

export function WorkerEditor({ opening, isOwner }: { opening: Opening; isOwner: boolean }): ReactNode {
  const state = useEditor(opening);
  const workers = useWorkforce().data?.workers ?? [];
  const startChat = useStartChat();
  if (!isOpen(state)) return <ClosedEditor opening={opening} state={state} />;

  const { editor } = state;
  const { target } = editor.edits;
  const form = editor.edits.form as WorkerForm | undefined;
  const id = nameOf(target);
  const callers = workers.filter(({ name, delegates }) => name !== id && delegates.includes(id));
  const loads = workers.some(({ name, errors }) => name === id && errors.length === 0);
  const actions = !opening.isNew && (
    <>
      {!isOwner && target.kind === "worker" && (
        <Button size="sm" asChild>
          <Link href={forkHref(target)}>
            <GitFork /> Fork
          </Link>
        </Button>
      )}
      <Button size="sm" disabled={!loads} onClick={() => startChat(id)}>
        <MessageSquare /> <span className="max-sm:sr-only">Chat</span>
      </Button>
    </>
  );
  const consequences = callers.length > 0 && (
    <Callout tone="warning">
      <b className="font-medium">{new Intl.ListFormat("en-GB").format(callers.map(({ name }) => name))}</b>{" "}
      {callers.length === 1 ? "delegates" : "delegate"} to it, and will go on without it.
    </Callout>
  );
  const lead = opening.isNew ? (
    <WorkerIdentity editor={editor} workers={workers} isOwner={isOwner} />
  ) : (
    <WorkerHeading target={target} callers={callers} />
  );
  return (
    <EditorFrame
      {...{ editor, isOwner, actions, consequences, lead }}
      shows={(field) => Boolean(form && showsField(form, field))}
    >
      {form && (
        <WorkerFields
          {...{ form, isOwner }}
          // A worker that does not exist yet holds only its team's skills, whatever its name.
          holder={opening.isNew ? id.replace(/[^.]*$/, "") : id}
          others={workers.filter(
            ({ name, errors, target: { kind } }) =>
              name !== id && !errors.length && (kind === "worker" || target.kind === "private"),
          )}
          taskTools={editor.preview?.taskTools}
          onChange={(change) => editor.change({ form: { ...form, ...change } })}
        />
      )}
    </EditorFrame>
  );
}
