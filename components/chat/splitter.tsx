import type { ReactNode } from "react";

const STORAGE_KEY = "musterboard:chat-width";
const WIDTH = { min: 320, usual: 440, max: 1000 };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };

export function savedChatWidth(): number {
  return Number(localStorage.getItem(STORAGE_KEY)) || WIDTH.usual;
}

/** Resizes the element before it, by drag or arrow keys. A double click restores the usual width. */
export function Splitter({ width, onChange }: { width: number; onChange: (width: number) => void }): ReactNode {
  function resize(wanted: number): void {
    const bounded = Math.round(Math.min(WIDTH.max, Math.max(WIDTH.min, wanted)));
    localStorage.setItem(STORAGE_KEY, String(bounded));
    onChange(bounded);
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: an hr cannot hold the wider area that takes the pointer.
    <div
      role="separator"
      tabIndex={0}
      aria-label="Width of the chat"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={WIDTH.min}
      aria-valuemax={WIDTH.max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const left = currentTarget.previousElementSibling?.getBoundingClientRect().left ?? 0;
        if (currentTarget.hasPointerCapture(pointerId)) resize(clientX - left);
      }}
      onDoubleClick={() => resize(WIDTH.usual)}
      onKeyDown={({ key }) => key in KEY_STEPS && resize(width + (KEY_STEPS[key] ?? 0))}
      className="relative z-10 w-px shrink-0 cursor-col-resize touch-none bg-line -outline-offset-1 transition-colors after:absolute after:-inset-x-1 after:inset-y-0 hover:bg-accent"
    />
  );
}
