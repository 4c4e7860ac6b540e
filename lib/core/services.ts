/** The acknowledgement that a vendor's terms ask for: show `text` as a link to `url`. */
export interface Credit {
  text: string;
  url: string;
  /** Set when the terms demand that it is in plain sight. The rest are a courtesy. */
  required?: true;
}

/** A credential that a service takes. Only the variables' names ever leave the server. */
export interface ServiceKey {
  variables: string[];
  /** Without it the service is not used at all. */
  required: boolean;
  /** What setting it would add, as a sentence. */
  adds: string;
}

/** One service, and the result of trying it. `off` means that it lacks a key it needs, or was switched off. */
export interface ServiceStatus {
  id: string;
  name: string;
  supplies: string;
  state: "untried" | "ok" | "failed" | "off";
  detail: string;
  latencyMs: number | null;
  missingKey: ServiceKey | null;
}
