import { ArrowUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { buttonClass } from "../ui/button";

/** Tells a reader who is further down that the proposal has come, until its place has been in view. */
export function ProposalReady({ placeId }: { placeId: string }): ReactNode {
  const [unseen, setUnseen] = useState(false);
  useEffect(() => {
    const place = document.getElementById(placeId);
    if (!place) return;
    const watcher = new IntersectionObserver((entries) => {
      const seen = entries.some(({ isIntersecting }) => isIntersecting);
      setUnseen(!seen);
      if (seen) watcher.disconnect();
    });
    watcher.observe(place);
    return () => watcher.disconnect();
  }, [placeId]);
  return (
    <p aria-live="polite" className="fixed inset-x-0 bottom-5 z-20 mx-auto w-fit">
      {unseen && (
        <a href={`#${placeId}`} className={`${buttonClass("primary")} shadow-xl`}>
          <ArrowUp />
          The proposal is ready
        </a>
      )}
    </p>
  );
}
