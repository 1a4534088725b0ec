import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { showTask } from "@/components/board/pick.ts";
import { isTool } from "@/components/board/task-facts.ts";
import { act } from "@/components/live/api.ts";
import { useStore } from "@/components/live/conversation.ts";
import { Field } from "@/components/ui/field.tsx";
import { FormDialog } from "@/components/ui/form-dialog.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { boardAt } from "@/lib/journal/lookup.ts";
import { Section, TaskLine } from "./parts.tsx";
import { AssigneePicker, DependencyPicker } from "./pickers.tsx";
import { GoalField, InputField, parseInput } from "./task-fields.tsx";

export function AddTaskDialog({ boardId, onClose }: { boardId: string; onClose: () => void }): ReactNode {
  const board = boardAt(useStore().state, boardId);
  const [goal, setGoal] = useState("");
  const [assignee, setAssignee] = useState<string>();
  const [deps, setDeps] = useState<string[]>([]);
  const [json, setJson] = useState("");
  const tool = isTool(board, assignee);
  const { input, error } = parseInput(tool ? json : "");

  async function add(): Promise<void> {
    const draft = { boardId, goal, assignee, deps, input };
    showTask(boardId, (await act<"addTask", { taskId: string }>(board.sessionId, "addTask", draft)).taskId);
  }
  return (
    <FormDialog
      title="Add a task"
      description={board.held.size > 0 ? "It joins the plan under review." : "It starts as soon as it can."}
      action="Add task"
      complete={goal.trim() !== "" && !error}
      onSubmit={add}
      onClose={onClose}
    >
      <GoalField value={goal} onChange={setGoal} />
      <Field label="Assignee">
        <AssigneePicker board={board} value={assignee} onChange={setAssignee} />
      </Field>
      {tool && <InputField value={json} onChange={setJson} />}
      <Section
        title="Waits for"
        action={<DependencyPicker board={board} without={deps} onPick={(id) => setDeps([...deps, id])} />}
      >
        {deps.length === 0 && <p className="text-faint">Nothing. A task is given the outputs of those it waits for.</p>}
        {deps.map((id) => (
          <div key={id} className="flex items-center gap-2">
            <TaskLine boardId={boardId} taskId={id} />
            <IconButton label={`Stop waiting for ${id}`} onClick={() => setDeps(deps.filter((other) => other !== id))}>
              <X />
            </IconButton>
          </div>
        ))}
      </Section>
    </FormDialog>
  );
}
