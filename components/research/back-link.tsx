import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

export function BackToLibrary(): ReactNode {
  return (
    <Link href="/research" className="flex w-fit items-center gap-1 py-1 text-muted hover:text-ink">
      <ArrowLeft className="size-4" />
      Research library
    </Link>
  );
}
