import { COMMANDS } from "./commands";
import { runProgram } from "./program";

await runProgram(COMMANDS);
