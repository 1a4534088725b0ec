import { Command } from "cmdk";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { currentTasks } from "@/components/board/boards.ts";
import { assigneeOf } from "@/components/board/task-facts.ts";
import { useSession } from "@/components/live/conversation.ts";
import { useRoster } from "@/components/live/workers.ts";
import { Button } from "@/components/ui/button.tsx";
import { Popover } from "@/components/ui/popover.tsx";
import { Select } from "@/components/ui/select.tsx";
import { titleOf } from "@/lib/board/board.ts";
import type { BoardState } from "@/lib/journal/state.ts";
import { TaskLine } from "./parts.tsx";

type AssigneePickerProps = {
  board: BoardState;
  value: string | undefined;
  onChange: (assignee: string | undefined) => void;
  quiet?: boolean;
};

/** The board's team, or for a session board the session's delegates that take tasks. */
export function AssigneePicker({ board, value, onChange, quiet }: AssigneePickerProps): ReactNode {
  const { session } = useSession(board.sessionId);
  const workers = new Map(useRoster().data?.workers.map((worker) => [worker.id, worker]));
  const delegates =
    session?.delegation?.delegates.map(({ worker }) => worker) ?? workers.get(session?.worker ?? "")?.delegates ?? [];
  const hints = new Map<string, string | undefined>(
    board.team
      ? [
          ...board.team.agents.map(({ name, description }) => [name, description] as const),
          ...board.team.tools.map((name) => [name, "Tool"] as const),
        ]
      : delegates
          .flatMap((id) => workers.get(id) ?? [])
          .filter(({ takes }) => takes !== "posts")
          .map(({ id, description }) => [id, description]),
  );
  const options = [...new Set(["", ...hints.keys(), value ?? ""])].map((name) => ({
    value: name,
    label: name || assigneeOf(board, {}),
    hint: hints.get(name),
  }));
  const choose = (name: string): void => onChange(name || undefined);
  return <Select aria-label="Assignee" quiet={quiet} value={value ?? ""} onChange={choose} options={options} />;
}

const MOST_CHOICES = 40;

type TaskPickerProps = { board: BoardState; without: string[]; onPick: (id: string) => void };

export function DependencyPicker({ board, without, onPick }: TaskPickerProps): ReactNode {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button variant="ghost" size="sm" aria-label="Add a dependency" className="-mr-2">
      <Plus /> Add
    </Button>
  );
  function pick(id: string): void {
    setOpen(false);
    onPick(id);
  }
  return (
    <Popover label="Tasks to wait for" trigger={trigger} open={open} onOpenChange={setOpen} className="w-80">
      <Choices board={board} without={without} onPick={pick} />
    </Popover>
  );
}

function Choices({ board, without, onPick }: TaskPickerProps): ReactNode {
  const [typed, setTyped] = useState("");
  const taken = new Set(without);
  const found = currentTasks(board).filter(
    (task) => !taken.has(task.id) && `${task.id} ${titleOf(task)}`.toLowerCase().includes(typed.trim().toLowerCase()),
  );
  return (
    <Command label="Find a task" shouldFilter={false}>
      <Command.Input
        value={typed}
        onValueChange={setTyped}
        placeholder="Find a task…"
        className="h-9 w-full border-b px-3 outline-none"
      />
      <Command.List className="max-h-60 overflow-y-auto p-1">
        <Command.Empty className="p-2 text-faint">No other task matches.</Command.Empty>
        {found.slice(0, MOST_CHOICES).map(({ id }) => (
          <Command.Item key={id} value={id} onSelect={() => onPick(id)} className="option-row">
            <TaskLine boardId={board.id} taskId={id} />
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
