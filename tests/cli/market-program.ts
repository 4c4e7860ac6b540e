import { registerCheck } from "@/cli/commands/check";
import { registerDoctor } from "@/cli/commands/doctor";
import { runProgram } from "@/cli/program";

await runProgram([registerCheck, registerDoctor]);
