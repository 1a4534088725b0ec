import { type ReactNode, use } from "react";
import { PastContext } from "@/components/board/clock.ts";
import { isUnstarted } from "@/components/board/rewire.ts";
import { assigneeOf, type TaskFacts } from "@/components/board/task-facts.ts";
import { Elapsed } from "@/components/board/task-parts.tsx";
import { FileList } from "@/components/chat/file-list.tsx";
import { NeedFrame, ReplyForm } from "@/components/chat/need-frame.tsx";
import { usePanes } from "@/components/chat/panes.ts";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { useAction } from "@/components/live/use-action.ts";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Markdown } from "@/components/ui/markdown.tsx";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import type { StoredFile } from "@/lib/journal/records.ts";
import { Dependencies, Goal } from "./editable.tsx";
import { Section, TaskLinks } from "./parts.tsx";
import { Transcript } from "./transcript.tsx";
import { ValueSection } from "./value.tsx";

type OverviewProps = TaskFacts & { onAttempt: (sessionId: string) => void };

export function Overview({ board, task, why, onAttempt }: OverviewProps): ReactNode {
  const placed = { board, task };
  const editable = !use(PastContext) && isUnstarted(task);
  const related = {
    "Needed by": [...task.dependents].filter(({ rerunAs }) => task.rerunAs || !rerunAs).map(({ id }) => id),
    "Retried by": task.retriedBy,
    "Retry of": [...board.tasks.values()].filter(({ retriedBy }) => retriedBy?.includes(task.id)).map(({ id }) => id),
    "Re-run of": task.rerunOf ? [task.rerunOf] : [],
    "Superseded by": task.rerunAs ? [task.rerunAs] : [],
  };
  return (
    <div className="flex flex-col gap-4">
      {task.question !== undefined ? <Question {...placed} /> : why && <Callout>{why}</Callout>}
      {task.error && <Callout tone="danger">{task.error}</Callout>}
      {task.status === "cancelled" && task.reason && <Callout>Cancelled: {task.reason}</Callout>}
      <Goal {...placed} editable={editable} />
      {task.input !== undefined && <ValueSection {...placed} title="Input" field="input" />}
      {task.sessionId && task.endedAt === undefined && (
        <Section title="So far">
          <Transcript key={task.sessionId} sessionId={task.sessionId} withoutGoal />
        </Section>
      )}
      {task.status === "completed" && <ValueSection {...placed} title="Output" field="output" />}
      {task.status === "errored" && Boolean(task.output) && (
        <ValueSection {...placed} title="Partial output" field="output" />
      )}
      <Files {...placed} />
      {task.attempts.length > 1 && <Attempts {...placed} onAttempt={onAttempt} />}
      <Dependencies {...placed} editable={editable} />
      {Object.entries(related).map(([title, ids = []]) =>
        ids.length === 0 ? null : (
          <Section key={title} title={title}>
            <TaskLinks boardId={board.id} ids={ids} />
          </Section>
        ),
      )}
    </div>
  );
}

function Question({ board, task }: PlacedTask): ReactNode {
  const { mutateAsync, isPending } = useAction(board.sessionId, "answerTask");
  const past = use(PastContext);
  return (
    <NeedFrame kind="question" title="It waits for an answer">
      <Markdown text={task.question ?? ""} />
      {!past && (
        <ReplyForm
          id={`reply:${board.sessionId}/${task.id}`}
          label="Answer this task"
          placeholder="Your answer…"
          action="Answer"
          variant="primary"
          busy={isPending}
          onSend={(answer) => mutateAsync({ taskId: task.id, answer })}
        />
      )}
    </NeedFrame>
  );
}

function Files({ board, task }: PlacedTask): ReactNode {
  const { state } = useStore();
  const { showFile } = usePanes();
  const written = (): StoredFile[] =>
    [...state.files.values()].flat().filter((file) => file.task?.boardId === board.id && file.task.taskId === task.id);
  if (useConversationValue(() => written().length) === 0) return null;
  return (
    <Section title="Files">
      <div className="-mx-2">
        <FileList label="Files it wrote" files={written()} onChoose={({ path, version }) => showFile(path, version)} />
      </div>
    </Section>
  );
}

function Attempts({ board, task, onAttempt }: PlacedTask & Pick<OverviewProps, "onAttempt">): ReactNode {
  return (
    <Section title="Attempts">
      <ol className="divide-y rounded-lg border">
        {task.attempts.map(({ sessionId, error, ...attempt }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: attempts are only ever appended.
          <li key={at} className="flex min-h-9 items-center gap-2 py-1 pr-1 pl-2.5 text-xs">
            <div className="min-w-0 flex-1">
              {at + 1}. {assigneeOf(board, attempt)} · <Elapsed of={attempt} />
              {error && <p className="text-danger wrap-anywhere">{error}</p>}
            </div>
            {sessionId && (
              <Button variant="ghost" size="sm" onClick={() => onAttempt(sessionId)}>
                Transcript
              </Button>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
