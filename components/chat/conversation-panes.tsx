import { clsx } from "clsx";
import { MessageSquare, Workflow } from "lucide-react";
import { catchError } from "next/error";
import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import { BoardPane } from "@/components/board/board-pane.tsx";
import { useConversationValue } from "@/components/live/conversation.ts";
import { select } from "@/components/live/selection.ts";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { useMedia } from "@/components/ui/use-media.ts";
import { needsOf } from "@/lib/journal/needs.ts";
import { Chat } from "./chat.tsx";
import { ConversationHeader } from "./conversation-header.tsx";
import { type FileChoice, FilesDialog } from "./files-dialog.tsx";
import { type Panes, PanesContext } from "./panes.ts";
import { Splitter, savedChatWidth } from "./splitter.tsx";

/** The chat stays usable when the board fails. */
const BoardBoundary = catchError(() => (
  <EmptyState
    icon={<Workflow />}
    title="The board could not be shown"
    action={<Button onClick={() => window.location.reload()}>Reload</Button>}
  />
));

/** The chat beside the board, or on a narrow screen one of the two. */
export function ConversationPanes(): ReactNode {
  const hasBoard = useConversationValue((state) => state.boards.size > 0);
  const narrow = useMedia("(width < 64rem)");
  const [tab, setTab] = useState<"chat" | "board">(() => (/[?&]task=/.test(window.location.search) ? "board" : "chat"));
  const [boardHidden, setBoardHidden] = useState(false);
  const [width, setWidth] = useState(savedChatWidth);
  const [file, setFile] = useState<FileChoice>();
  const panes = useMemo<Panes>(
    () => ({
      showBoard(selection) {
        select(selection);
        setTab("board");
        setBoardHidden(false);
      },
      showFile: (path, version) => setFile({ path, version }),
    }),
    [],
  );
  const showsBoard = hasBoard && (narrow ? tab === "board" : !boardHidden);
  const split = showsBoard && !narrow;
  return (
    <PanesContext value={panes}>
      <ConversationHeader
        onFiles={() => setFile({})}
        board={hasBoard && !narrow ? { shown: split, toggle: () => setBoardHidden(split) } : undefined}
      />
      {hasBoard && narrow && <PaneTabs tab={tab} onChange={setTab} />}
      <div className="relative flex min-h-0 flex-1" style={{ "--chat": `${width}px` } as CSSProperties}>
        {/* Behind the board it is invisible rather than gone, which keeps its place and its draft. */}
        <section
          aria-label="Chat"
          className={clsx(
            "flex min-w-0 flex-col",
            split ? "w-(--chat) max-w-[calc(100%-22rem)] shrink-0" : "flex-1",
            showsBoard && narrow && "invisible absolute inset-0",
          )}
        >
          <Chat />
        </section>
        {split && <Splitter width={width} onChange={setWidth} />}
        {showsBoard && (
          <div className="relative flex min-w-0 flex-1 flex-col">
            <BoardBoundary>
              <BoardPane />
            </BoardBoundary>
          </div>
        )}
      </div>
      {file && <FilesDialog choice={file} onChoose={setFile} onClose={() => setFile(undefined)} />}
    </PanesContext>
  );
}

function PaneTabs({ tab, onChange }: { tab: "chat" | "board"; onChange: (tab: "chat" | "board") => void }): ReactNode {
  const waiting = useConversationValue((state) => needsOf(state).length);
  const options = [
    { value: "chat", label: waiting > 0 ? `Chat · ${waiting} waiting` : "Chat", icon: <MessageSquare /> },
    { value: "board", label: "Board", icon: <Workflow /> },
  ] as const;
  return (
    <div className="border-b px-3 py-1.5">
      <Segmented label="Pane" value={tab} onChange={onChange} options={options} className="h-8! w-full" />
    </div>
  );
}
