import { ClipboardCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ReplyForm } from "@/components/chat/need-frame.tsx";
import { useAction } from "@/components/live/use-action.ts";
import { Button } from "@/components/ui/button.tsx";
import type { BoardState } from "@/lib/journal/state.ts";

export function ReviewBar({ board: { id: boardId, sessionId } }: { board: BoardState }): ReactNode {
  const approve = useAction(sessionId, "approvePlan");
  const reject = useAction(sessionId, "rejectPlan");
  const [commenting, setCommenting] = useState(false);
  return (
    <section aria-label="Review this plan" className="flex shrink-0 flex-col gap-2 border-b bg-warning-soft px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-2">
        <ClipboardCheck className="text-warning" />
        <p className="min-w-48 flex-1 text-xs text-muted">
          <strong className="block text-sm font-medium text-ink">Nothing starts until you approve</strong>
          Select a task to edit it. Drag between the dots to make one wait for another.
        </p>
        <Button size="sm" aria-expanded={commenting} onClick={() => setCommenting(!commenting)}>
          Ask for changes
        </Button>
        <Button size="sm" variant="primary" busy={approve.isPending} onClick={() => approve.mutate({ boardId })}>
          Approve and start
        </Button>
      </div>
      {commenting && (
        <ReplyForm
          id={`plan:${sessionId}/${boardId}`}
          label="Comment"
          placeholder="Say what should change…"
          action="Send back"
          variant="secondary"
          busy={reject.isPending}
          onSend={(comment) => reject.mutateAsync({ boardId, comment })}
        />
      )}
    </section>
  );
}
