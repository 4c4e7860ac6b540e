import dynamic from "next/dynamic";
import { orNotLoaded } from "../ui/not-loaded";

/** Few runs are reviews, so the run page does not carry this code. */
export const ReviewSummary = dynamic(() => import("./review-summary").catch(orNotLoaded("The review")));
