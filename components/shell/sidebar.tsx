import { Command, PanelLeft } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useInboxCount } from "@/components/live/conversations.ts";
import { Badge } from "@/components/ui/badge.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Logo } from "@/components/ui/logo.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { ConversationList } from "./conversation-list.tsx";
import { places } from "./places.ts";
import { ProblemsNotice } from "./problems-notice.tsx";

export function Sidebar({ onPalette, onHide }: { onPalette?: () => void; onHide: () => void }): ReactNode {
  const pathname = usePathname();
  const waiting = useInboxCount();
  return (
    <nav aria-label="Sidebar" className="flex h-full flex-col pt-2">
      <div className="flex h-12 shrink-0 items-center gap-2 pr-2 pl-4">
        <Logo />
        <span className="mr-auto text-base font-semibold tracking-tight">Musterboard</span>
        {onPalette && (
          <IconButton label="Commands" shortcut="Ctrl/⌘ K" className="-mr-2" onClick={onPalette}>
            <Command className="size-3.5" />
          </IconButton>
        )}
        <IconButton label="Hide the sidebar" shortcut="[" onClick={onHide}>
          <PanelLeft />
        </IconButton>
      </div>
      <ul className="flex flex-col gap-px px-2">
        {places.map(({ href, label, Icon, keys }) => (
          <li key={href}>
            <Link
              href={href}
              aria-current={`${pathname}/`.startsWith(`${href}/`) ? "page" : undefined}
              className="group flex h-7.5 items-center gap-2.5 rounded-md px-2.5 font-medium text-muted hover:bg-hover aria-[current]:bg-active aria-[current]:text-ink pointer-coarse:h-10"
            >
              <Icon />
              <span className="flex-1">{label}</span>
              {href === "/inbox" && waiting > 0 ? (
                <Badge tone="warning" className="-mr-1 min-w-5 justify-center ring-1 ring-warning/30">
                  {waiting}
                </Badge>
              ) : (
                <span aria-hidden className="hidden text-2xs text-faint group-hover:inline">
                  {keys}
                </span>
              )}
            </Link>
          </li>
        ))}
      </ul>
      <ConversationList />
      <ProblemsNotice />
      <AccountMenu />
    </nav>
  );
}
