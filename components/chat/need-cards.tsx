import { Play } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useConversation, useStore } from "@/components/live/conversation.ts";
import { useAction } from "@/components/live/use-action.ts";
import { useViewer } from "@/components/shell/viewer.ts";
import { Button } from "@/components/ui/button.tsx";
import { Markdown } from "@/components/ui/markdown.tsx";
import { titleOf } from "@/lib/board/board.ts";
import { type PlacedTask, sessionAt, taskOf } from "@/lib/journal/lookup.ts";
import { type Need, needsOf } from "@/lib/journal/needs.ts";
import { NeedFrame, ReplyForm } from "./need-frame.tsx";
import { usePanes } from "./panes.ts";
import { ToolInput } from "./tool-input.tsx";

type Of<Kind extends Need["kind"]> = { need: Extract<Need, { kind: Kind }> };

/** A card for each thing that waits for the user, at any depth of the conversation. */
export function NeedCards(): ReactNode {
  return needsOf(useConversation()).map((need) => {
    if (need.kind === "question") return <Question key={`${need.board.id}/${need.task.id}`} need={need} />;
    if (need.kind === "approval") return <Approval key={need.wait.key} need={need} />;
    return need.kind === "review" ? <Review key={need.board.id} need={need} /> : <Pause key="pause" need={need} />;
  });
}

function AboutTask({ board, task }: PlacedTask): ReactNode {
  const { showBoard } = usePanes();
  return (
    <button
      type="button"
      className="block max-w-full cursor-pointer truncate text-xs text-muted hover:underline"
      onClick={() => showBoard({ board: board.id, task: task.id })}
    >
      Task: {titleOf(task)}
    </button>
  );
}

function Question({ need: { sessionId, board, task, text } }: Of<"question">): ReactNode {
  const answer = useAction(sessionId, "answerTask");
  const asker = task.attempts.at(-1)?.assignee ?? "A worker";
  return (
    <NeedFrame kind="question" title={`${asker} has a question`} aside={<AboutTask board={board} task={task} />}>
      <Markdown text={text} className="text-base" />
      <ReplyForm
        id={`answer:${sessionId}/${task.id}`}
        label="Your answer"
        placeholder="Your answer…"
        action="Answer"
        variant="primary"
        busy={answer.isPending}
        onSend={(words) => answer.mutateAsync({ taskId: task.id, answer: words })}
      />
    </NeedFrame>
  );
}

function Approval({ need: { sessionId, wait } }: Of<"approval">): ReactNode {
  const { state } = useStore();
  const decide = useAction(sessionId, "decideApproval");
  const session = sessionAt(state, sessionId);
  const placed = taskOf(state, session);
  const button = (decision: "once" | "always" | "no", label: string, variant?: "primary"): ReactNode => (
    <Button
      variant={variant}
      disabled={decide.isPending}
      // The next approval can appear under the pointer between the two halves of a double click.
      onClick={({ detail }) => detail < 2 && decide.mutate({ key: wait.key, decision })}
    >
      {label}
    </Button>
  );
  return (
    <NeedFrame
      kind="approval"
      title={`${session.worker} wants to use ${wait.tool}`}
      aside={placed && <AboutTask {...placed} />}
    >
      <p className="wrap-anywhere">{wait.reason}</p>
      <ToolInput input={wait.input} />
      <div className="flex flex-wrap gap-2">
        {button("once", "Allow once", "primary")}
        {button("always", "Always in this conversation")}
        {button("no", "Deny")}
      </div>
    </NeedFrame>
  );
}

function Review({ need: { sessionId, board, text } }: Of<"review">): ReactNode {
  const { showBoard } = usePanes();
  const approve = useAction(sessionId, "approvePlan");
  const reject = useAction(sessionId, "rejectPlan");
  return (
    <NeedFrame kind="review" title={text}>
      <p className="text-muted">
        Nothing starts until you approve. You can change goals, assignees and order on the board first.
      </p>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" busy={approve.isPending} onClick={() => approve.mutate({ boardId: board.id })}>
          Approve and start
        </Button>
        <Button onClick={() => showBoard({ board: board.id, task: undefined })}>Show the plan</Button>
      </div>
      <ReplyForm
        id={`review:${sessionId}/${board.id}`}
        label="What should change"
        placeholder="Or ask for changes…"
        action="Send back"
        variant="secondary"
        busy={reject.isPending}
        onSend={(comment) => reject.mutateAsync({ boardId: board.id, comment })}
      />
    </NeedFrame>
  );
}

const pauseTitles = {
  budget: "Paused at the budget",
  allowance: "Paused at the monthly allowance",
  key: "Paused: the model’s key was refused",
  quota: "Paused: the provider’s quota is used up",
  repeat: "Paused: the same work keeps being filed",
};

/** Where the owner can lift each cause. */
const pauseSettings = {
  budget: "/settings/budget",
  allowance: "/settings/people",
  key: "/settings",
  quota: "/settings",
  repeat: undefined,
};

function Pause({ need: { sessionId, pause } }: Of<"pause">): ReactNode {
  const resume = useAction(sessionId, "resume");
  const settings = useViewer().isOwner && pauseSettings[pause.cause];
  return (
    <NeedFrame kind="pause" title={pauseTitles[pause.cause]}>
      <p className="wrap-anywhere">{pause.message}</p>
      <div className="flex gap-2">
        <Button variant="primary" disabled={resume.isPending} onClick={() => resume.mutate({})}>
          <Play className="size-3 fill-current" /> Continue
        </Button>
        {settings && (
          <Button asChild>
            <Link href={settings}>Open settings</Link>
          </Button>
        )}
      </div>
    </NeedFrame>
  );
}
