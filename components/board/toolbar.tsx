import { ChartNoAxesGantt, History, List, Plus, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AddTaskDialog } from "@/components/inspector/add-task-dialog.tsx";
import { useConversationValue } from "@/components/live/conversation.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { boardAt, isClosed, sessionAt } from "@/lib/journal/lookup.ts";
import { Breadcrumbs } from "./breadcrumbs.tsx";
import { pick } from "./pick.ts";

const views = [
  { value: "graph", name: "Graph", Icon: Workflow },
  { value: "timeline", name: "Timeline", Icon: ChartNoAxesGantt },
  { value: "list", name: "List", Icon: List },
] as const;
export type View = (typeof views)[number]["value"];

const options = views.map(({ value, name, Icon }) => ({
  value,
  icon: <Icon />,
  label: <span className="@max-lg/board:sr-only">{name}</span>,
}));

export function viewOf(name: string | undefined): View {
  return views.find(({ value }) => value === name)?.value ?? "graph";
}

function show(view: View): void {
  pick({ view: view === "graph" ? undefined : view });
}

type ToolbarProps = { boardId: string; view: View; replaying: boolean; onReplay: () => void };

export function Toolbar({ boardId, view, replaying, onReplay }: ToolbarProps): ReactNode {
  const [adding, setAdding] = useState(false);
  const closed = useConversationValue((state) => isClosed(state, sessionAt(state, boardAt(state, boardId).sessionId)));
  const canAdd = !replaying && !closed;
  useCommands([
    ...views.map(({ value, name, Icon }, at) => ({
      label: `Show the ${name.toLowerCase()}`,
      Icon,
      keys: `${at + 1}`,
      run: () => show(value),
    })),
    { label: replaying ? "Back to live" : "Replay the board", Icon: History, keys: "P", run: onReplay },
    ...(canAdd ? [{ label: "Add a task", Icon: Plus, keys: "N", run: () => setAdding(true) }] : []),
  ]);
  return (
    <div className="flex h-11 shrink-0 items-center gap-1 border-b px-2">
      <Breadcrumbs boardId={boardId} />
      <Segmented label="View" value={view} onChange={show} options={options} className="mr-1" />
      <IconButton label="Replay" shortcut="P" aria-pressed={replaying} onClick={onReplay}>
        <History />
      </IconButton>
      <IconButton label="Add a task" shortcut="N" disabled={!canAdd} onClick={() => setAdding(true)}>
        <Plus />
      </IconButton>
      {adding && <AddTaskDialog boardId={boardId} onClose={() => setAdding(false)} />}
    </div>
  );
}
