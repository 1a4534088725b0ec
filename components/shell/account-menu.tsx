import { ChevronsUpDown, LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Popover } from "@/components/ui/popover.tsx";
import { toastError } from "@/components/ui/toast.tsx";
import { signOut } from "./sign-out.ts";
import { ThemeSwitch } from "./theme-switch.tsx";
import { useViewer } from "./viewer.ts";

export function AccountMenu(): ReactNode {
  const { name, email } = useViewer();
  const trigger = (
    <button
      type="button"
      aria-label={`Account and theme: ${name}`}
      className="m-2 flex h-9 shrink-0 cursor-pointer items-center gap-2 rounded-md px-2 text-left hover:bg-hover aria-expanded:bg-hover"
    >
      <Avatar name={name} />
      <span className="flex-1 truncate font-medium">{name}</span>
      <ChevronsUpDown className="size-3.5 text-faint" />
    </button>
  );
  return (
    <Popover trigger={trigger} label="Account" align="start" className="flex w-64 flex-col gap-2 p-2">
      <p className="truncate px-1 text-xs text-faint">Signed in as {email ?? name}</p>
      <ThemeSwitch />
      <Button variant="ghost" className="justify-start!" onClick={() => signOut().catch(toastError)}>
        <LogOut />
        Sign out
      </Button>
    </Popover>
  );
}
