import { orNotLoaded } from "../ui/not-loaded";

export const orMissing = orNotLoaded("The chart", "grid h-full flex-1 place-items-center");
