import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { Button } from "../ui/button";
import { PANEL } from "../ui/panel";

/** Below Tailwind's `lg`, where there is no room beside the transcript. */
const NARROW = "(width < 64rem)";

function watchWidth(notify: () => void): () => void {
  const query = window.matchMedia(NARROW);
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}

interface Props {
  /** Changes when the panel shows something else. */
  subject: string;
  title: string;
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Beside the transcript where it fits, and a sheet over it on a phone. */
export function SidePanel({ subject, title, footer, onClose, children }: Props): ReactNode {
  const narrow = useSyncExternalStore(
    watchWidth,
    () => window.matchMedia(NARROW).matches,
    () => false,
  );
  const panel = useRef<HTMLElement>(null);
  /** What the panel is about, on the page. The keyboard goes back to it when the panel closes. */
  const origin = useRef<HTMLElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the subject.
  useEffect(() => {
    origin.current = document.querySelector("main a[aria-current=true]") ?? origin.current;
    origin.current?.scrollIntoView({ block: narrow ? "start" : "nearest" });
    const active = document.activeElement;
    if (!panel.current?.contains(active) || active?.matches(":disabled"))
      panel.current?.focus({ preventScroll: true });
  }, [subject, narrow]);

  const returnFocus = (): void => origin.current?.focus({ preventScroll: true });
  const close = (): void => {
    onClose();
    if (!narrow) returnFocus();
  };

  const Title = narrow ? Dialog.Title : "h2";
  const content = (
    <>
      <header className="flex items-center justify-between gap-2 border-b py-1.5 pr-1.5 pl-4">
        <Title className="font-semibold">{title}</Title>
        <Button variant="quiet" aria-label="Close" onClick={close}>
          <X />
        </Button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can focus. */}
      <div key={subject} tabIndex={0} className="space-y-3 overflow-y-auto p-4 -outline-offset-2">
        {children}
      </div>
      {footer && <footer className="flex gap-2 border-t px-4 py-2.5">{footer}</footer>}
    </>
  );

  if (!narrow) {
    return (
      <section
        ref={panel}
        aria-label="Selection"
        tabIndex={-1}
        onKeyDown={({ key }) => key === "Escape" && close()}
        className={clsx(
          PANEL,
          "sticky top-18 flex max-h-[calc(100dvh-5.5rem)] flex-col shadow-sm outline-none max-lg:hidden",
        )}
      >
        {content}
      </section>
    );
  }
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-page/60" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          className="fixed inset-x-0 bottom-0 z-30 flex max-h-[78dvh] flex-col rounded-t-2xl border bg-panel shadow-2xl outline-none"
        >
          {content}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
