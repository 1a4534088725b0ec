import { Pencil, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { addDependency, removeDependency } from "@/components/board/rewire.ts";
import { act } from "@/components/live/api.ts";
import { useAction } from "@/components/live/use-action.ts";
import { Button } from "@/components/ui/button.tsx";
import { FormDialog } from "@/components/ui/form-dialog.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import { Section, TaskLinks } from "./parts.tsx";
import { AssigneePicker, DependencyPicker } from "./pickers.tsx";
import { GoalField } from "./task-fields.tsx";
import { Value } from "./value.tsx";

type EditableProps = PlacedTask & { editable: boolean };

export function Goal({ board, task, editable }: EditableProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const edit = (
    <Button variant="ghost" size="sm" aria-label="Edit the goal" className="-mr-2" onClick={() => setDraft(task.goal)}>
      <Pencil /> Edit
    </Button>
  );
  return (
    <Section title="Goal" action={editable && edit}>
      <Value value={task.goal} />
      {draft !== undefined && (
        <FormDialog
          title="Edit the goal"
          description="Its worker sees the goal, the input and the outputs of the tasks it waits for."
          action="Save"
          complete={draft.trim() !== ""}
          onSubmit={async () => void (await act(board.sessionId, "editTask", { taskId: task.id, goal: draft }))}
          onClose={() => setDraft(undefined)}
        >
          <GoalField value={draft} onChange={setDraft} />
        </FormDialog>
      )}
    </Section>
  );
}

export function Dependencies({ board, task, editable }: EditableProps): ReactNode {
  if (!editable && task.deps.length === 0) return null;
  const add = (id: string): void => addDependency(board, task, id);
  const remover = (id: string): ReactNode => (
    <IconButton label={`Stop waiting for ${id}`} onClick={() => removeDependency(board, task, id)}>
      <X className="size-3.5" />
    </IconButton>
  );
  return (
    <Section
      title="Waits for"
      action={editable && <DependencyPicker board={board} without={[task.id, ...task.deps]} onPick={add} />}
    >
      {task.deps.length === 0 && <p className="text-faint">Nothing.</p>}
      <TaskLinks boardId={board.id} ids={task.deps} after={editable ? remover : undefined} />
    </Section>
  );
}

/** The assignee and priority of an unfinished task. Each is saved as it changes. */
export function Staffing({ board, task }: PlacedTask): ReactNode {
  const { mutate } = useAction(board.sessionId, "editTask");
  const priority = task.priority ?? 0;
  function savePriority(field: HTMLInputElement): void {
    const restore = (): void => {
      field.value = String(priority);
    };
    if (Number.isNaN(field.valueAsNumber)) restore();
    else if (field.valueAsNumber !== priority) {
      mutate({ taskId: task.id, priority: field.valueAsNumber }, { onError: restore });
    }
  }
  return (
    <>
      <AssigneePicker
        quiet
        board={board}
        value={task.assignee}
        onChange={(assignee) => mutate({ taskId: task.id, assignee: assignee ?? null })}
      />
      <label
        title="Of the tasks that are ready, the highest starts first"
        className="flex items-center gap-1 text-faint"
      >
        Priority
        <input
          key={priority}
          type="number"
          defaultValue={priority}
          onBlur={({ target }) => savePriority(target)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          className="h-7 w-13 rounded-md px-1.5 font-medium text-muted tabular-nums hover:bg-hover"
        />
      </label>
    </>
  );
}
