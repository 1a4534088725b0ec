import { type ReactNode, useState } from "react";
import { tasksAbove } from "@/components/board/boards.ts";
import { isTool } from "@/components/board/task-facts.ts";
import { act } from "@/components/live/api.ts";
import { useStore } from "@/components/live/conversation.ts";
import { FormDialog } from "@/components/ui/form-dialog.tsx";
import { plural } from "@/components/ui/format.ts";
import { latestCopy } from "@/lib/board/board.ts";
import { refreshedBy } from "@/lib/board/graph.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import type { ConversationState } from "@/lib/journal/state.ts";
import { Loaded, Paged, Section, TaskLine } from "./parts.tsx";
import { useWhole } from "./reads.ts";
import { GoalField, InputField, parseInput } from "./task-fields.tsx";

type RerunDialogProps = PlacedTask & { onStarted: (taskId: string) => void; onClose: () => void };

export function RerunDialog({ board, task, onStarted, onClose }: RerunDialogProps): ReactNode {
  const { state } = useStore();
  const whole = useWhole({ board, task }, "input");
  const [goal, setGoal] = useState(task.goal);
  const [edited, setEdited] = useState<string>();
  const { input, error } = parseInput(edited ?? "");
  const tool = isTool(board, task.assignee);
  const refreshed = refreshedFrom(state, { board, task });
  const open = refreshed.filter((each) => each.task.endedAt === undefined).length;

  async function start(): Promise<void> {
    // The action reads a missing input as an unchanged one.
    const edit = { taskId: task.id, goal, input: edited?.trim() === "" ? {} : input };
    onStarted((await act<"rerunTask", { taskId: string }>(board.sessionId, "rerunTask", edit)).taskId);
  }
  return (
    <FormDialog
      title="Re-run from here"
      description="Every other result is reused, and the old outputs are kept to compare."
      action={`Re-run ${plural(refreshed.length, "task")}`}
      complete={goal.trim() !== "" && !error}
      onSubmit={start}
      onClose={onClose}
    >
      {!(tool && board.kind === "skill") && <GoalField value={goal} onChange={setGoal} />}
      {(tool || task.input !== undefined) && (
        <Loaded read={whole}>
          {({ value }) => <InputField value={edited ?? JSON.stringify(value, null, 2) ?? ""} onChange={setEdited} />}
        </Loaded>
      )}
      <Section title="Will be refreshed">
        <Paged length={refreshed.length} page={8}>
          {(count) => (
            <ul className="divide-y rounded-lg border">
              {refreshed.slice(0, count).map((each) => (
                <li key={`${each.board.id}/${each.task.id}`} className="flex h-8 items-center gap-2 px-2.5">
                  <TaskLine boardId={each.board.id} taskId={each.task.id} />
                  {each.board !== board && <span className="text-2xs text-faint">on a board above</span>}
                </li>
              ))}
            </ul>
          )}
        </Paged>
        {open > 0 && <p className="text-xs text-warning">{plural(open, "unfinished task")} will be cancelled first.</p>}
      </Section>
    </FormDialog>
  );
}

/** The task and its dependents, then each ended task that it is a piece of, with theirs. */
function refreshedFrom(state: ConversationState, { board, task }: PlacedTask): PlacedTask[] {
  const above = tasksAbove(state, board);
  const ended = above.slice(above.findLastIndex((each) => each.task.endedAt === undefined) + 1).reverse();
  return [{ board, task: latestCopy(board, task) }, ...ended].flatMap((first) =>
    refreshedBy(first.task).map((each) => ({ board: first.board, task: each })),
  );
}
