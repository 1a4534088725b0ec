import { clsx } from "clsx";
import { LoaderCircle } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

const variants = {
  primary: "bg-accent text-on-accent shadow-card hover:bg-accent/90",
  secondary: "border border-line-strong bg-raised text-ink shadow-card hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover aria-pressed:bg-active aria-pressed:text-ink",
  danger: "bg-danger text-surface shadow-card hover:bg-danger/90",
};
const sizes = { sm: "h-7 gap-1.5 px-2.5 text-xs [&_svg]:size-3.5", md: "h-8 gap-1.5 px-3 text-sm", icon: "size-7" };

export type ButtonProps = ComponentProps<"button"> & {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
  /** Styles its one child, such as a link, in place of a button. */
  asChild?: boolean;
};

export function Button(props: ButtonProps): ReactNode {
  const { variant = "secondary", size = "md", busy, asChild, className, disabled, children, ...rest } = props;
  const classes = clsx(
    "inline-flex shrink-0 cursor-pointer items-center justify-center rounded-md font-medium whitespace-nowrap",
    "transition-colors select-none disabled:pointer-events-none disabled:opacity-50",
    variants[variant],
    sizes[size],
    className,
  );
  if (asChild) {
    return (
      <Slot.Root className={classes} {...rest}>
        {children}
      </Slot.Root>
    );
  }
  return (
    <button type="button" className={classes} disabled={disabled || busy} aria-busy={busy} {...rest}>
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}
