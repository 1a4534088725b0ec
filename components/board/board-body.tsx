import { ArrowDown, ArrowUp, Workflow } from "lucide-react";
import { type ReactNode, use, useMemo, useState } from "react";
import { Inspector } from "@/components/inspector/inspector.tsx";
import { useBoardShape } from "@/components/live/conversation.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { groupedTasks } from "./boards.ts";
import { PastContext } from "./clock.ts";
import { GraphView } from "./graph-view.tsx";
import { ListView } from "./list-view.tsx";
import { type Filter, MarksContext, passes, useCriticalPath } from "./marks.ts";
import { showTask } from "./pick.ts";
import { ReviewBar } from "./review-bar.tsx";
import { TimelineView } from "./timeline-view.tsx";
import type { View } from "./toolbar.tsx";

const views = { graph: GraphView, timeline: TimelineView, list: ListView };

type BoardBodyProps = { boardId: string; selected?: string; view: View; filter: Filter; superseded: boolean };

/** One of the three views, with the inspector beside it or, in a narrow pane, under it. */
export function BoardBody({ boardId, selected: wanted, view, filter, superseded }: BoardBodyProps): ReactNode {
  const { board, version } = useBoardShape(boardId);
  const critical = useCriticalPath(boardId);
  const reviewing = !use(PastContext) && board?.review?.state === "requested";
  // An action can answer with a new task's id before its event has come. Until then the last selection stays.
  const [inspected, setInspected] = useState(wanted);
  if (inspected !== wanted && (!wanted || board?.tasks.has(wanted))) setInspected(wanted);
  const chosen = board?.tasks.get(inspected ?? "");
  const selected = chosen?.id;
  const unfolded = chosen?.rerunAs ? selected : undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the board changes in place, and `version` tells when.
  const tasks = useMemo(
    () => (board ? groupedTasks(board, ({ id }) => superseded || id === unfolded) : []),
    [board, version, superseded, unfolded],
  );
  const marks = useMemo(
    () => ({ boardId, selected, filter, critical, reviewing }),
    [boardId, selected, filter, critical, reviewing],
  );

  function step(by: number): void {
    const shown = tasks.filter((task) => task === chosen || passes(filter, task));
    const next = chosen ? shown[shown.indexOf(chosen) + by] : shown[0];
    if (next) showTask(boardId, next.id);
  }
  useCommands([
    { label: "Next task", Icon: ArrowDown, keys: "J", run: () => step(1) },
    { label: "Previous task", Icon: ArrowUp, keys: "K", run: () => step(-1) },
  ]);

  if (!board || tasks.length === 0) {
    return (
      <EmptyState icon={<Workflow />} title="No tasks yet">
        They appear here as they are filed.
      </EmptyState>
    );
  }
  const Shown = views[view];
  return (
    <>
      {reviewing && <ReviewBar board={board} />}
      <div className="relative flex min-h-0 flex-1 flex-col @4xl/board:flex-row">
        <div className="relative isolate min-h-0 min-w-0 flex-1">
          <MarksContext value={marks}>
            <Shown tasks={tasks} />
          </MarksContext>
        </div>
        {inspected && <Inspector boardId={boardId} taskId={inspected} />}
      </div>
    </>
  );
}
