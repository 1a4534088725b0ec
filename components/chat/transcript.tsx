import { type MouseEvent, memo, type ReactNode, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { useConversationValue, useSession, useStore } from "@/components/live/conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { chatOf } from "@/lib/journal/lookup.ts";
import { textOf } from "@/lib/journal/reply.ts";
import { BoardCard } from "./board-card.tsx";
import { type ChatItem, chatItems, chatItemsKey, isDemo, keyOf, speakerOf, withoutDemoFooter } from "./chat-items.ts";
import { DeliverableCard, Incomplete, Note, Notice } from "./chat-lines.tsx";
import { LiveReplies } from "./live-replies.tsx";
import { Reply, Speaker } from "./reply.tsx";
import { ToolCalls } from "./tool-calls.tsx";
import { UserMessage } from "./user-message.tsx";

/** A long chat opens with this many of its last items, and gives as many more on request. */
const PAGE = 40;

export const Transcript = memo(function Transcript(): ReactNode {
  const { state, events } = useStore();
  const { worker } = chatOf(state);
  const key = useConversationValue(chatItemsKey);
  useSession(state.id);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the state changes in place, and `key` tells when.
  const items = useMemo(() => chatItems(state, events), [state, events, key]);
  const [start, setStart] = useState(Math.max(0, items.length - PAGE));

  function showEarlier({ currentTarget }: MouseEvent): void {
    const first = currentTarget.nextElementSibling;
    flushSync(() => setStart(Math.max(0, start - PAGE)));
    first?.scrollIntoView({ block: "center" });
  }

  let speaker: string | undefined;
  const rows = items.slice(start).map((item) => {
    const next = speakerOf(item, worker);
    // The demo's mark is beside the name, so a reply with words always has its name above it. Tool calls alone
    // have one only where they could be taken for someone else's.
    const speaks = item.type === "input" || (item.type === "step" && textOf(item.parts).trim() !== "");
    const named = next !== undefined && (speaks || next !== (speaker ?? worker));
    if (next !== undefined || (item.type === "input" && item.kind === "message")) speaker = next;
    const answered = item.type === "step" ? item.calls.filter((call) => call.result).length : 0;
    return <Item key={keyOf(item)} item={item} speaker={named ? next : undefined} answered={answered} />;
  });
  return (
    <>
      {start > 0 && (
        <Button size="sm" className="self-center" onClick={showEarlier}>
          Show earlier messages
        </Button>
      )}
      {rows}
      <LiveReplies />
    </>
  );
});

/** Entries change in place, and `answered` is what tells a step that one of its calls has ended. */
type ItemProps = { item: ChatItem; speaker?: string; answered: number };

const Item = memo(function Item({ item, speaker }: ItemProps): ReactNode {
  const { state } = useStore();
  switch (item.type) {
    case "board":
      return <BoardCard boardId={item.boardId} />;
    case "file":
      return <DeliverableCard file={item.file} />;
    case "incomplete":
      return <Incomplete />;
    case "note":
      return <Note note={item} />;
  }
  if (item.type === "input" && item.kind === "notice") return <Notice notice={item} />;
  if (item.type === "input" && item.kind !== "answer")
    return <UserMessage text={item.text} files={item.files} at={item.at} />;
  const text = item.type === "step" ? textOf(item.parts) : item.text;
  const demo = isDemo(state, item);
  return (
    <>
      {speaker && (
        <Reply text={demo ? withoutDemoFooter(text) : text}>
          <Speaker name={speaker} demo={demo} at={item.at} copy={text} />
        </Reply>
      )}
      {item.type === "step" && <ToolCalls step={item} />}
    </>
  );
});
