import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell.tsx";
import { requireUser } from "@/lib/access/guard.ts";
import { MAX_FILE_BYTES } from "@/lib/tools/file-path.ts";

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { name, email, role } = (await requireUser()).user;
  return <Shell viewer={{ name, email, isOwner: role === "owner", maxFileBytes: MAX_FILE_BYTES }}>{children}</Shell>;
}
