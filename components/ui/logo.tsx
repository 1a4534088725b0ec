import type { ReactNode } from "react";

const ARROWS = "M9 4.75V9H4.75M15 4.75V9h4.25M9 19.25V15H4.75M15 19.25V15h4.25";

/** The sign of a muster point: four arrows that meet. */
export function Logo({ className = "size-5" }: { className?: string }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 24 24" className={className}>
      <rect width="24" height="24" rx="6" fill="#0d6b5e" />
      <path d={ARROWS} fill="none" stroke="#fff" strokeWidth="1.8" strokeLinecap="round" strokeLinejoin="round" />
      <circle cx="12" cy="12" r="1.7" fill="#ffd27a" />
    </svg>
  );
}
