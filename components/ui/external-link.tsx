import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";

/** Anything but an http(s) address is shown as text, since outsiders wrote most of these. */
export function ExternalLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer" className="link">
      {children}
      <ArrowUpRight className="ml-0.5 inline size-3.5" />
    </a>
  );
}
