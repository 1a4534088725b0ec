import { clsx } from "clsx";
import { Check, ChevronRight, ChevronsUpDown, Radio } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { formatTime, plural } from "@/components/ui/format.ts";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu.tsx";
import { titleOf } from "@/lib/board/board.ts";
import { boardAt } from "@/lib/journal/lookup.ts";
import type { BoardState } from "@/lib/journal/state.ts";
import { boardName, currentTasks, newestBoard, tasksAbove, topBoards } from "./boards.ts";
import { pick, showTask } from "./pick.ts";

const CRUMB = "min-w-8 truncate rounded-md px-1.5 py-1";

function followNewest(): void {
  pick({ board: undefined, task: undefined });
}

/** The way from a top board down to this one, and the switch between top boards. */
export function Breadcrumbs({ boardId }: { boardId: string }): ReactNode {
  const { state } = useStore();
  const newest = useConversationValue(newestBoard);
  const several = useConversationValue((current) => topBoards(current).length > 1);
  const board = boardAt(state, boardId);
  const above = tasksAbove(state, board);
  const top = above[0]?.board ?? board;
  const names = [boardName(state, top), ...above.map(({ task }) => titleOf(task))];
  const trigger = (
    <Button variant="ghost" size="icon" aria-label="Switch board">
      <ChevronsUpDown className="size-3.5" />
    </Button>
  );
  return (
    <nav aria-label="Boards" className="flex min-w-32 flex-1 basis-0 items-center">
      {above.map(({ board: outer, task }, at) => (
        <Fragment key={outer.id}>
          <button
            type="button"
            className={clsx(
              CRUMB,
              "cursor-pointer text-muted hover:bg-hover hover:text-ink",
              at === 0 && "max-w-32 shrink-0",
            )}
            onClick={() => showTask(outer.id, task.id)}
          >
            {names[at]}
          </button>
          <ChevronRight className="size-3 text-faint" />
        </Fragment>
      ))}
      <h2 className={clsx(CRUMB, "font-medium")}>{names.at(-1)}</h2>
      {several && (
        <Menu trigger={trigger} align="start">
          <BoardChoices current={top} />
        </Menu>
      )}
      {top !== newest && (
        <Button variant="ghost" size="sm" className="text-accent!" onClick={followNewest}>
          Go to the newest
        </Button>
      )}
    </nav>
  );
}

function BoardChoices({ current }: { current: BoardState }): ReactNode {
  const { state, events } = useStore();
  return (
    <>
      <MenuItem onSelect={followNewest}>
        <Radio /> Follow the newest board
      </MenuItem>
      <MenuSeparator />
      {topBoards(state)
        .reverse()
        .map((board) => (
          <MenuItem key={board.id} onSelect={() => showTask(board.id, undefined)}>
            <Check className={clsx(board !== current && "invisible")} />
            <span className="mr-auto pr-4">{boardName(state, board)}</span>
            <span className="text-xs text-faint">
              {plural(currentTasks(board).length, "task")} · {formatTime(events[board.seq - 1]?.at ?? 0)}
            </span>
          </MenuItem>
        ))}
    </>
  );
}
