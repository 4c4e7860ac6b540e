import { useEffect, useState } from "react";

/** Long enough for a quick model's first words to be on the page. */
const HEAD_START_MS = 600;

/** Holds back a value that is costly to draw, while `streamed`. The dossier and the first words arrive together. */
export function useAfterFirstWords<T>(value: T | null, streamed: boolean): T | null {
  const [due, setDue] = useState(!streamed);
  const arrived = value !== null;
  useEffect(() => {
    if (!arrived) return;
    const timer = setTimeout(() => setDue(true), HEAD_START_MS);
    return () => clearTimeout(timer);
  }, [arrived]);
  return due ? value : null;
}
