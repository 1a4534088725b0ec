import { Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import { useConversationList } from "@/components/live/conversations.ts";
import { Kbd } from "@/components/ui/kbd.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import { useCommands } from "./commands.ts";
import { ConversationRow } from "./conversation-row.tsx";
import { useSettled } from "./use-settled.ts";

export function ConversationList(): ReactNode {
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useConversationList(search);
  const periods = data?.map(({ updatedAt }) => periodOf(updatedAt)) ?? [];
  const pathname = usePathname();
  const field = useRef<HTMLInputElement>(null);
  const end = useRef<HTMLDivElement>(null);
  useCommands([
    { label: "Search conversations", Icon: Search, keys: "/", group: "App", run: () => field.current?.focus() },
  ]);
  useEffect(() => {
    if (!hasNextPage || isFetching || error || !end.current) return;
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && fetchNextPage());
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [hasNextPage, isFetching, error, fetchNextPage]);

  return (
    <>
      <label className="mx-2 mt-3 flex h-7.5 shrink-0 items-center gap-2.5 rounded-md border border-transparent px-2.25 text-faint focus-within:border-accent focus-within:bg-raised hover:not-focus-within:bg-hover">
        <Search />
        <input
          ref={field}
          type="search"
          aria-label="Search conversations"
          placeholder="Search conversations"
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) => key === "Escape" && !typed && field.current?.blur()}
          className="peer min-w-0 flex-1 text-ink outline-none"
        />
        <span aria-hidden className="-mr-1 flex peer-focus:hidden pointer-coarse:hidden">
          <Kbd>/</Kbd>
        </span>
      </label>
      <div className="min-h-0 flex-1 overflow-y-auto px-2 py-0.5">
        <ul aria-label="Conversations" className="flex flex-col gap-px">
          {data?.map((conversation, index) => (
            <Fragment key={conversation.id}>
              {periods[index] !== periods[index - 1] && (
                <li aria-hidden className="px-2.5 pt-2.5 pb-1 text-2xs font-medium text-faint">
                  {periods[index]}
                </li>
              )}
              <ConversationRow
                conversation={conversation}
                search={search}
                current={pathname === `/c/${conversation.id}`}
              />
            </Fragment>
          ))}
        </ul>
        {!data &&
          !error &&
          ["w-40", "w-28", "w-36"].map((width) => <Skeleton key={width} className={`m-2.5 h-4 ${width}`} />)}
        {!data && error && <p className="px-2.5 py-1.5 text-xs text-danger">{error.message}</p>}
        {data?.length === 0 && (
          <p className="px-2.5 py-1.5 text-xs text-faint wrap-anywhere">
            {search ? `Nothing matches “${search}”.` : "Your conversations will appear here."}
          </p>
        )}
        <div ref={end} className="h-px" />
      </div>
    </>
  );
}

function periodOf(at: number): string {
  const daysAgo = (new Date().setHours(0, 0, 0, 0) - at) / 86_400_000;
  if (daysAgo <= 0) return "Today";
  return daysAgo <= 7 ? "Past week" : "Earlier";
}
