import type { Config } from "@/lib/platform/config";
import type { RawEnv } from "@/lib/platform/env";
import { listServices } from "@/lib/worker/doctor";
import { printLine } from "../output";
import type { Interview } from "./interview";

export interface SetupAnswers {
  changes: RawEnv;
  /** The ids of the services that were given a key. */
  services: string[];
}

export async function askForKeys(interview: Interview, config: Config): Promise<SetupAnswers> {
  const changes: Record<string, string> = {};
  const services = new Set<string>();
  const keyless = listServices({ config }).flatMap(({ id, name, missingKey }) =>
    missingKey ? { id, name, ...missingKey } : [],
  );
  for (const sharing of Map.groupBy(keyless, ({ variables }) => variables.join()).values()) {
    printLine(sharing.map(({ name, adds }) => `\n${name}, optional. ${adds}`).join(""));
    for (const variable of sharing[0]?.variables ?? []) {
      const key = await interview.askKey(`${variable} (hidden; Enter skips):`);
      if (!key) break;
      changes[variable] = key;
      for (const { id } of sharing) services.add(id);
    }
  }
  return { changes, services: [...services] };
}
