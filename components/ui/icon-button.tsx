import type { ReactNode } from "react";
import { Button, type ButtonProps } from "./button.tsx";
import { Tooltip } from "./tooltip.tsx";

type IconButtonProps = Omit<ButtonProps, "size" | "busy"> & { label: string; shortcut?: string };

/** Its child is the icon. `label` is both its tooltip and its accessible name. */
export function IconButton({ label, shortcut, variant = "ghost", ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label} shortcut={shortcut}>
      <Button size="icon" variant={variant} aria-label={label} {...rest} />
    </Tooltip>
  );
}
