import { clsx } from "clsx";
import type { ReactNode } from "react";

/** A worker's or a person's initial, in a hue that its name always gets. Decorative: put the name beside it. */
export function Avatar({ name, className = "size-5" }: { name: string; className?: string }): ReactNode {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return (
    <span
      aria-hidden
      data-initial={letters[letters.lastIndexOf(".") + 1]}
      className={clsx(
        "inline-grid shrink-0 place-items-center rounded-[30%] text-2xs leading-none font-semibold uppercase before:content-[attr(data-initial)]",
        className,
      )}
      style={{
        background: `light-dark(oklch(0.92 0.045 ${hue}), oklch(0.34 0.05 ${hue}))`,
        color: `light-dark(oklch(0.4 0.09 ${hue}), oklch(0.88 0.07 ${hue}))`,
      }}
    />
  );
}
