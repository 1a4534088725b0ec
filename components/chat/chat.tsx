import { ArrowDown } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { chatOf } from "@/lib/journal/lookup.ts";
import { Composer } from "./composer.tsx";
import { NeedCards } from "./need-cards.tsx";
import { type Outgoing, sendMessage } from "./send-message.ts";
import { Transcript } from "./transcript.tsx";
import { useDraft } from "./use-draft.ts";
import { useStickyScroll } from "./use-sticky-scroll.ts";
import { UserMessage } from "./user-message.tsx";

export const Chat = memo(function Chat(): ReactNode {
  const { state } = useStore();
  const chat = chatOf(state);
  const draft = useDraft(state.id);
  const { viewport, content, atEnd, toEnd } = useStickyScroll();
  const [sent, setSent] = useState<Outgoing & { from: number }>();
  const empty = useConversationValue(() => chat.transcript.length + state.boards.size === 0);
  // The message shows at once, until the journal's own copy of it arrives.
  const arrived = useConversationValue(
    () => sent && chat.transcript.slice(sent.from).some((entry) => entry.type === "input" && entry.kind === "message"),
  );

  async function send(message: Outgoing, onUpload: (done: number) => void): Promise<void> {
    const pending = { ...message, from: chat.transcript.length };
    setSent(pending);
    toEnd();
    try {
      await sendMessage(state.id, message, onUpload);
      // No copy comes for a repeat of a message that had got through after all.
      setTimeout(() => setSent((shown) => (shown === pending ? undefined : shown)), 3000);
    } catch (error) {
      setSent(undefined);
      throw error;
    }
  }
  return (
    <>
      <div ref={viewport} className="relative min-h-0 flex-1 overflow-x-hidden overflow-y-auto">
        <div ref={content} className="mx-auto flex max-w-3xl flex-col gap-2.5 px-5 pt-3 pb-6">
          <Transcript />
          {sent && !arrived && <UserMessage text={sent.text} files={sent.files.map(({ name }) => name)} />}
          {empty && !sent && <p className="mt-[20dvh] text-center text-faint">Nothing has been said here yet.</p>}
          <NeedCards />
        </div>
      </div>
      <div className="relative mx-auto w-full max-w-3xl px-3 pb-3">
        {!atEnd && (
          <IconButton
            label="Jump to the latest"
            variant="secondary"
            className="absolute -top-10 left-1/2 -ml-3.5 rounded-full!"
            onClick={toEnd}
          >
            <ArrowDown />
          </IconButton>
        )}
        <Composer
          draft={draft}
          worker={chat.worker}
          reviewing={chat.review}
          placeholder={`Message ${chat.worker}…`}
          onSend={send}
        />
      </div>
    </>
  );
});
