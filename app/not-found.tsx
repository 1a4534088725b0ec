import { Compass } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";

export default function NotFound(): ReactNode {
  const home = (
    <Button asChild>
      <Link href="/">Go to Musterboard</Link>
    </Button>
  );
  return (
    <main className="flex min-h-dvh">
      <EmptyState icon={<Compass />} title="There is no such page" action={home}>
        Check the address, or start from the beginning.
      </EmptyState>
    </main>
  );
}
