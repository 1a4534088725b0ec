"use client";

import { clsx } from "clsx";
import { Menu as MenuIcon, Monitor, Moon, PanelLeft, Search, Sun } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { useFreshLists } from "@/components/live/conversations.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { PageHeaderLead } from "@/components/ui/page-header.tsx";
import { type Command, offeredCommands, useCommandKeys, useCommands } from "./commands.ts";
import { ConnectionNotice } from "./connection-notice.tsx";
import { Palette } from "./palette.tsx";
import { places } from "./places.ts";
import { Sidebar } from "./sidebar.tsx";
import { TitleCount } from "./tab-title.tsx";
import { setTheme } from "./theme.ts";
import { type Viewer, ViewerContext } from "./viewer.ts";

export function Shell({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  const router = useRouter();
  const [collapsed, setCollapsed] = useState(false);
  const [drawer, setDrawer] = useState(false);
  const [palette, setPalette] = useState<Command[]>();
  const openPalette = (): void => setPalette(offeredCommands());
  useFreshLists();
  useCommandKeys();
  useCommands([
    ...places.map(({ href, ...place }) => ({ ...place, group: "Go to" as const, run: () => router.push(href) })),
    {
      label: "Show or hide the sidebar",
      Icon: PanelLeft,
      keys: "[",
      group: "App",
      run: () => setCollapsed(!collapsed),
    },
    { label: "Commands and shortcuts", Icon: Search, keys: "?", group: "App", run: openPalette },
    { label: "Light theme", Icon: Sun, group: "App", run: () => setTheme("light") },
    { label: "Dark theme", Icon: Moon, group: "App", run: () => setTheme("dark") },
    { label: "System theme", Icon: Monitor, group: "App", run: () => setTheme("system") },
  ]);
  useEffect(() => {
    function togglePalette(event: KeyboardEvent): void {
      if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setPalette((open) => (open ? undefined : offeredCommands()));
    }
    window.addEventListener("keydown", togglePalette);
    return () => window.removeEventListener("keydown", togglePalette);
  }, []);

  const lead = (
    <>
      <IconButton label="Open the menu" className="-ml-1.5 md:hidden" onClick={() => setDrawer(true)}>
        <MenuIcon />
      </IconButton>
      {collapsed && (
        <IconButton
          label="Show the sidebar"
          shortcut="["
          className="-ml-1.5 max-md:hidden"
          onClick={() => setCollapsed(false)}
        >
          <PanelLeft />
        </IconButton>
      )}
    </>
  );
  return (
    <ViewerContext value={viewer}>
      <div className="fixed inset-0 flex">
        <a href="#main" className="floating fixed -top-32 left-2 px-3 py-2 focus:top-2">
          Skip to the page
        </a>
        <div className={clsx("hidden w-62 shrink-0", !collapsed && "md:block")}>
          <Sidebar onPalette={openPalette} onHide={() => setCollapsed(true)} />
        </div>
        <main
          id="main"
          className={clsx(
            "relative flex min-w-0 flex-1 flex-col overflow-clip bg-surface md:my-2 md:mr-2 md:rounded-xl md:border md:shadow-card",
            collapsed && "md:ml-2",
          )}
        >
          <ConnectionNotice />
          <PageHeaderLead value={lead}>{children}</PageHeaderLead>
        </main>
      </div>
      <Dialog.Root open={drawer} onOpenChange={setDrawer}>
        <Dialog.Portal>
          <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
          <Dialog.Content
            aria-describedby={undefined}
            onClick={({ target }) => (target as Element).closest("a") && setDrawer(false)}
            className="fixed inset-y-0 left-0 z-40 w-76 max-w-[86vw] bg-canvas shadow-float outline-none"
          >
            <Dialog.Title className="sr-only">Menu</Dialog.Title>
            <Sidebar onHide={() => setDrawer(false)} />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      {palette && <Palette offered={palette} onClose={() => setPalette(undefined)} />}
      <TitleCount />
    </ViewerContext>
  );
}
