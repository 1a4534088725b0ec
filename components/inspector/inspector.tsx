import { clsx } from "clsx";
import { Maximize2, Minimize2, X } from "lucide-react";
import { Tabs } from "radix-ui";
import { memo, type ReactNode, use, useState } from "react";
import { followedBoard } from "@/components/board/boards.ts";
import { PastContext } from "@/components/board/clock.ts";
import { pick, showTask } from "@/components/board/pick.ts";
import { type TaskFacts, useTaskFacts } from "@/components/board/task-facts.ts";
import { Assignee, Elapsed, PiecesButton, RunBadge, spendOf } from "@/components/board/task-parts.tsx";
import { useStickyScroll } from "@/components/chat/use-sticky-scroll.ts";
import { useStore } from "@/components/live/conversation.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Select } from "@/components/ui/select.tsx";
import { TaskStatusLabel } from "@/components/ui/task-status.tsx";
import { titleOf } from "@/lib/board/board.ts";
import { Compare } from "./compare.tsx";
import { Staffing } from "./editable.tsx";
import { Overview } from "./overview.tsx";
import { Steering } from "./steering.tsx";
import { Prompt, StepUsage } from "./steps.tsx";
import { Transcript } from "./transcript.tsx";

const sessionTabs = { Transcript, Prompt, Usage: StepUsage };
type Tab = "Overview" | "Compare" | keyof typeof sessionTabs;

/** The open tab and the size carry over from one task to the next. */
export const Inspector = memo(function Inspector({ boardId, taskId }: { boardId: string; taskId: string }): ReactNode {
  const { state } = useStore();
  const facts = useTaskFacts(boardId, taskId);
  const past = use(PastContext);
  const [tab, setTab] = useState<Tab>("Overview");
  const [large, setLarge] = useState(false);
  function close(): void {
    // Looking at a task of the followed board is no wish to stay on that board.
    pick({ task: undefined, board: !past && followedBoard(state)?.id === boardId ? undefined : boardId });
    if (document.activeElement?.closest("aside")) {
      document.querySelector<HTMLElement>("[data-task][aria-current=true]")?.focus({ preventScroll: true });
    }
  }
  useCommands([{ label: "Close the inspector", Icon: X, keys: "ESCAPE", run: close }]);
  if (!facts) return null;
  const { board, task, status, usage, pieces } = facts;
  function showRerun(id: string): void {
    setTab("Compare");
    showTask(boardId, id);
  }
  return (
    <aside
      aria-label="Inspector"
      className={clsx(
        "flex min-h-0 shrink-0 flex-col bg-surface",
        large
          ? "absolute inset-0"
          : "h-3/5 border-t border-line-strong @4xl/board:h-auto @4xl/board:w-[clamp(25rem,40%,36rem)] @4xl/board:border-t-0 @4xl/board:border-l",
      )}
    >
      <div className="flex items-center gap-2 pt-2 pr-2 pl-4">
        <h3 className="truncate text-base font-semibold">{titleOf(task)}</h3>
        <span className="mr-auto max-w-1/4 shrink-0 truncate font-mono text-2xs text-faint">{task.id}</span>
        <RunBadge board={board} task={task} />
        <IconButton label={large ? "Shrink the inspector" : "Enlarge the inspector"} onClick={() => setLarge(!large)}>
          {large ? <Minimize2 className="size-3.5" /> : <Maximize2 className="size-3.5" />}
        </IconButton>
        <IconButton label="Close the inspector" shortcut="Esc" className="-ml-2" onClick={close}>
          <X />
        </IconButton>
      </div>
      <div
        key={`head ${taskId}`}
        className="flex min-h-9 flex-wrap items-center gap-x-3 gap-y-1 pt-1 pr-3 pl-4 text-xs"
      >
        <TaskStatusLabel status={status} />
        <span className="text-faint tabular-nums empty:hidden">
          <Elapsed of={task} />
          {usage.calls > 0 && ` · ${spendOf(usage)}`}
        </span>
        {past || task.endedAt !== undefined ? <Assignee board={board} task={task} /> : <Staffing {...facts} />}
        {pieces && <PiecesButton boardId={pieces.id} />}
        {!past && <Steering board={board} task={task} onRerun={showRerun} />}
      </div>
      <Panels key={taskId} facts={facts} wanted={tab} onTab={setTab} />
    </aside>
  );
});

function Panels({ facts, wanted, onTab }: { facts: TaskFacts; wanted: Tab; onTab: (tab: Tab) => void }): ReactNode {
  const { task } = facts;
  const [attempt, setAttempt] = useState<string>();
  const sessionId = attempt ?? task.sessionId;
  const tabs: Tab[] = ["Overview"];
  if (sessionId) tabs.push("Transcript", "Prompt", "Usage");
  if (task.rerunOf || task.rerunAs) tabs.push("Compare");
  const tab = tabs.includes(wanted) ? wanted : "Overview";
  const OfSession = tab === "Overview" || tab === "Compare" ? undefined : sessionTabs[tab];
  const attempts = task.attempts.flatMap(({ sessionId: value }, at) =>
    value ? { value, label: `Attempt ${at + 1}` } : [],
  );
  function showAttempt(id: string): void {
    setAttempt(id);
    onTab("Transcript");
  }
  return (
    <Tabs.Root value={tab} onValueChange={(value) => onTab(value as Tab)} className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center justify-between overflow-x-auto border-b px-2">
        <Tabs.List aria-label="About this task" className="flex">
          {tabs.map((name) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="h-9 cursor-pointer px-2 text-xs font-medium text-faint -outline-offset-2 hover:text-ink aria-selected:text-ink aria-selected:shadow-[inset_0_-2px_var(--color-accent)]"
            >
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {OfSession && attempts.length > 1 && (
          <Select
            quiet
            aria-label="Attempt"
            className="shrink-0"
            value={sessionId}
            onChange={setAttempt}
            options={attempts}
          />
        )}
      </div>
      <Panel key={tab} tab={tab} follows={tab === "Transcript" && task.endedAt === undefined}>
        {tab === "Overview" && <Overview {...facts} onAttempt={showAttempt} />}
        {tab === "Compare" && <Compare {...facts} />}
        {OfSession && sessionId && <OfSession key={sessionId} sessionId={sessionId} />}
      </Panel>
    </Tabs.Root>
  );
}

/** One that `follows` when it opens keeps its growing end in view. */
function Panel(props: { tab: Tab; follows: boolean; children: ReactNode }): ReactNode {
  const { viewport, content } = useStickyScroll();
  const [follows] = useState(props.follows);
  return (
    <Tabs.Content
      ref={viewport}
      value={props.tab}
      className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
    >
      <div ref={follows ? content : undefined} className="px-4 pt-3 pb-6">
        {props.children}
      </div>
    </Tabs.Content>
  );
}
