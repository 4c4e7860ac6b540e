const FAULTS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

export function whyUnreadable({ code = "", message }: NodeJS.ErrnoException): string {
  return FAULTS[code] ?? message;
}
