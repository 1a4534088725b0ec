import { Workflow } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { ConversationContext, useConversationValue, useStore } from "@/components/live/conversation.ts";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { BoardBody } from "./board-body.tsx";
import { followedBoard } from "./boards.ts";
import { PastContext } from "./clock.ts";
import { FilterBar } from "./filter-bar.tsx";
import { NO_FILTER } from "./marks.ts";
import { pick, usePicked } from "./pick.ts";
import { ReplayBar } from "./replay-bar.tsx";
import { Toolbar, type View, viewOf } from "./toolbar.tsx";
import { useReplay } from "./use-replay.ts";

/** The board that the URL names, or else the one where the newest work is. */
export const BoardPane = memo(function BoardPane(): ReactNode {
  const { board: picked, task, view } = usePicked();
  const boardId = useConversationValue((state) => (state.boards.get(picked ?? "") ?? followedBoard(state))?.id);
  return (
    <section aria-label="Board" className="@container/board flex min-h-0 flex-1 flex-col">
      {boardId ? (
        <Board key={boardId} boardId={boardId} selected={task} view={viewOf(view)} />
      ) : (
        <EmptyState icon={<Workflow />} title="No board yet">
          Tasks appear here as soon as work is planned.
        </EmptyState>
      )}
    </section>
  );
});

function Board({ boardId, selected, view }: { boardId: string; selected?: string; view: View }): ReactNode {
  const live = useStore();
  const replay = useReplay(boardId);
  const { past } = replay;
  const [filter, setFilter] = useState(NO_FILTER);
  const [superseded, setSuperseded] = useState(false);
  function toggleReplay(): void {
    // A newer board must not take the place of one that is being replayed.
    if (!past) pick({ board: boardId });
    replay.toggle();
  }
  return (
    <>
      <Toolbar boardId={boardId} view={view} replaying={past !== undefined} onReplay={toggleReplay} />
      <ConversationContext value={past?.store ?? live}>
        <PastContext value={past !== undefined}>
          <FilterBar {...{ boardId, filter, superseded }} onFilter={setFilter} onSuperseded={setSuperseded} />
          <BoardBody {...{ boardId, selected, view, filter, superseded }} />
        </PastContext>
      </ConversationContext>
      {past && <ReplayBar {...replay} past={past} />}
    </>
  );
}
