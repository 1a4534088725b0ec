import type { ReactNode } from "react";
import { ConversationPage } from "@/components/chat/conversation-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";
import { conversationIdOf } from "@/lib/journal/lookup.ts";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requireUser();
  const id = conversationIdOf((await params).id);
  return <ConversationPage key={id} id={id} />;
}
