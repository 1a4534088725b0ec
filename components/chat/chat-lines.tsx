import {
  Bell,
  CircleCheck,
  CircleMinus,
  CirclePause,
  CircleX,
  Download,
  Info,
  type LucideIcon,
  MessageCircleQuestionMark,
  RotateCw,
  Split,
} from "lucide-react";
import type { ReactNode } from "react";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { useAction } from "@/components/live/use-action.ts";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { formatBytes } from "@/components/ui/format.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { chatOf, openRun } from "@/lib/journal/lookup.ts";
import type { StoredFile } from "@/lib/journal/records.ts";
import type { ConversationState, InputEntry, NoteEntry } from "@/lib/journal/state.ts";
import { FileIcon } from "./file-list.tsx";
import { fileUrl } from "./file-preview.tsx";
import { usePanes } from "./panes.ts";

const LINE = "flex items-start gap-2 text-left text-xs/5 text-faint wrap-anywhere [&>svg]:mt-0.75 [&>svg]:size-3.5";
const noteIcons = { info: Info, routing: Split, pause: CirclePause };
const newsIcons: Record<string, [LucideIcon, string]> = {
  completed: [CircleCheck, "text-success"],
  errored: [CircleX, "text-danger"],
  cancelled: [CircleMinus, ""],
  asked: [MessageCircleQuestionMark, "text-warning"],
};

export function Notice({ notice: { about, text } }: { notice: InputEntry }): ReactNode {
  const { showBoard } = usePanes();
  const [Icon, colour] = newsIcons[about?.news ?? ""] ?? [Bell, ""];
  return (
    <button
      type="button"
      disabled={!about}
      className={`${LINE} rounded enabled:cursor-pointer enabled:hover:text-ink`}
      onClick={() => showBoard({ board: about?.boardId, task: about?.taskId })}
    >
      <Icon className={colour} />
      <span className="line-clamp-2">{text}</span>
    </button>
  );
}

function isLastOfItsTone(state: ConversationState, note: NoteEntry): boolean {
  return chatOf(state).transcript.findLast((entry) => entry.type === "note" && entry.tone === note.tone) === note;
}

export function Note({ note }: { note: NoteEntry }): ReactNode {
  const hasCard = useConversationValue(
    (state) => note.tone === "pause" && openRun(state)?.pause !== undefined && isLastOfItsTone(state, note),
  );
  if (note.tone === "error") return <Failure note={note} />;
  if (hasCard) return null;
  const Icon = noteIcons[note.tone];
  return (
    <p className={LINE}>
      <Icon />
      {note.tone === "pause" && "Paused earlier: "}
      {note.text}
    </p>
  );
}

function Failure({ note }: { note: NoteEntry }): ReactNode {
  const retry = useAction(useStore().state.id, "retry");
  const canRetry = useConversationValue((state) => {
    const { turn, lastTurn } = chatOf(state);
    return !turn && lastTurn?.outcome === "failed" && isLastOfItsTone(state, note);
  });
  const button = (
    <Button size="sm" disabled={retry.isPending} onClick={() => retry.mutate({})}>
      <RotateCw /> Retry
    </Button>
  );
  return (
    <Callout tone="danger" action={canRetry && button}>
      {note.text}
    </Callout>
  );
}

export function Incomplete(): ReactNode {
  return (
    <Callout tone="warning">
      <span className="font-medium">This run ended incomplete.</span> Some of its tasks failed or never ran. The board
      says why.
    </Callout>
  );
}

export function DeliverableCard({ file }: { file: StoredFile }): ReactNode {
  const { showFile } = usePanes();
  const { id } = useStore().state;
  return (
    <div className="flex items-center rounded-lg border bg-raised pr-2 shadow-card hover:border-line-strong">
      <button
        type="button"
        className="flex min-w-0 flex-1 cursor-pointer items-center gap-3 rounded-lg p-2 text-left"
        onClick={() => showFile(file.path, file.version)}
      >
        <span className="grid size-9 shrink-0 place-items-center rounded-md bg-accent-soft text-accent">
          <FileIcon path={file.path} />
        </span>
        <span className="min-w-0">
          <span className="block truncate font-medium">{file.path}</span>
          <span className="block text-xs text-faint">
            {file.version > 1 ? `Version ${file.version}` : "Deliverable"} · {formatBytes(file.size)}
          </span>
        </span>
      </button>
      <IconButton asChild label={`Download ${file.path}`}>
        <a href={fileUrl(id, file)} download={file.path.split("/").at(-1)}>
          <Download />
        </a>
      </IconButton>
    </div>
  );
}
