import { Fragment, type ReactNode } from "react";
import type { Credit } from "@/lib/core/services";

/** Several vendors' terms ask for a visible link wherever their data shows, so every page carries them. */
export function Footer({ credits }: { credits: Credit[] }): ReactNode {
  return (
    <footer className="mx-auto mt-auto w-full max-w-6xl px-4 pb-6 text-xs leading-6 text-muted">
      <p>Parley promises no returns. Its analysts can be wrong, and you can lose all that you trade.</p>
      <p>
        {credits.map(({ text, url }, index) => (
          <Fragment key={url}>
            {index > 0 && " · "}
            <a
              href={url}
              target="_blank"
              rel="noopener noreferrer"
              className="underline decoration-line underline-offset-2 hover:text-ink"
            >
              {text}
            </a>
          </Fragment>
        ))}
      </p>
    </footer>
  );
}
