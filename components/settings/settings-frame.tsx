"use client";

import { Cpu, Gauge, UserRound, Users, Wrench } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header.tsx";

const pages = [
  { href: "/settings", label: "Models", Icon: Cpu },
  { href: "/settings/budget", label: "Budget", Icon: Gauge },
  { href: "/settings/tools", label: "Tools", Icon: Wrench },
  { href: "/settings/people", label: "People", Icon: Users },
  { href: "/settings/account", label: "Account", Icon: UserRound },
];

export function SettingsFrame({ isOwner, children }: { isOwner: boolean; children: ReactNode }): ReactNode {
  const path = usePathname();
  return (
    <>
      <PageHeader title="Settings" />
      {isOwner && (
        <nav
          aria-label="Settings"
          className="flex h-11 shrink-0 items-center gap-1 overflow-x-auto border-b px-[max(0.625rem,50%-20rem)]"
        >
          {pages.map(({ href, label, Icon }) => (
            <Link
              key={href}
              href={href}
              aria-current={path === href ? "page" : undefined}
              className="flex h-7 items-center gap-1.5 rounded-md px-2.5 font-medium text-muted hover:bg-hover hover:text-ink aria-[current]:bg-active aria-[current]:text-ink"
            >
              <Icon className="size-3.5 max-sm:hidden" />
              {label}
            </Link>
          ))}
        </nav>
      )}
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="@container mx-auto flex max-w-2xl flex-col gap-8 px-4 pt-6 pb-16 md:pt-9">{children}</div>
      </div>
    </>
  );
}
