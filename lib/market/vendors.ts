import type { Vendor } from "./vendor";
import { geckoTerminal } from "./vendors/geckoterminal";

/** Every outside vendor. Where several have one kind of data, the earlier is preferred. */
export const VENDORS: readonly Vendor[] = [geckoTerminal];
