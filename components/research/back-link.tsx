import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../ui/link";

export function BackToLibrary(): ReactNode {
  return (
    <Link href="/research" className="flex w-fit items-center gap-1 py-1 text-muted hover:text-ink">
      <ArrowLeft className="size-4" />
      Research library
    </Link>
  );
}
