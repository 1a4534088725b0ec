import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ToolsPage } from "@/components/settings/tools-page.tsx";
import { requireOwner } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Tools" };

export default async function Page(): Promise<ReactNode> {
  await requireOwner();
  return <ToolsPage />;
}
