import type { ReactNode } from "react";
import { SettingsFrame } from "@/components/settings/settings-frame.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { user } = await requireUser();
  return <SettingsFrame isOwner={user.role === "owner"}>{children}</SettingsFrame>;
}
