import type { ReactNode } from "react";
import { HomePage } from "@/components/chat/home-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export default async function Page(): Promise<ReactNode> {
  await requireUser();
  return <HomePage />;
}
