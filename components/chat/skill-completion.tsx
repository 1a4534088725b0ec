import { clsx } from "clsx";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { useRoster } from "@/components/live/workers.ts";
import type { Draft } from "./use-draft.ts";

type SkillCompletion = {
  menu: ReactNode;
  field: ComponentProps<"textarea">;
  /** Answers whether the key was the menu's. */
  takesKey: (event: KeyboardEvent) => boolean;
};

/** Offers the worker's skills while the draft is a slash and the start of a name. */
export function useSkillCompletion(
  worker: string | undefined,
  { text, setText }: Draft,
  side: "above" | "below",
): SkillCompletion {
  const id = useId();
  const [moved, setMoved] = useState({ text: "", index: 0, dismissed: false });
  const skills = useRoster().data?.workers.find((other) => other.id === worker)?.skills ?? [];
  const typed = /^\/(\S*)$/.exec(text)?.[1]?.toLowerCase();
  const { index, dismissed } = moved.text === text ? moved : { index: 0, dismissed: false };
  const offered =
    typed === undefined || dismissed ? [] : skills.filter(({ name }) => name.toLowerCase().includes(typed));
  const chosen = offered[index];

  function takesKey(event: KeyboardEvent): boolean {
    if (!chosen) return false;
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (step !== undefined) setMoved({ text, index: (index + step) % offered.length, dismissed: false });
    else if (event.key === "Escape") setMoved({ text, index: 0, dismissed: true });
    else if (event.key === "Enter" || event.key === "Tab") setText(`/${chosen.name} `);
    else return false;
    event.preventDefault();
    return true;
  }
  const menu = chosen && (
    <div
      id={id}
      role="listbox"
      aria-label="Skills"
      className={clsx(
        "floating absolute inset-x-0 my-1.5 hidden max-h-60 overflow-y-auto p-1 group-has-[textarea:focus]/composer:block",
        side === "above" ? "bottom-full" : "top-full",
      )}
    >
      {offered.map((skill) => (
        <div
          key={skill.name}
          id={`${id}-${skill.name}`}
          ref={skill === chosen ? (row) => void row?.scrollIntoView({ block: "nearest" }) : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={skill === chosen}
          onMouseDown={(event) => {
            event.preventDefault();
            setText(`/${skill.name} `);
          }}
          className="rounded-md px-2 py-1.5 hover:bg-sunken aria-selected:bg-hover"
        >
          <p className="truncate font-medium">
            /{skill.name} <span className="font-normal text-faint">{skill.argumentHint}</span>
          </p>
          <p className="truncate text-xs text-faint">{skill.description}</p>
        </div>
      ))}
    </div>
  );
  const field = chosen ? { "aria-controls": id, "aria-activedescendant": `${id}-${chosen.name}` } : {};
  return { menu, field, takesKey };
}
