import { registerResearch } from "@/cli/commands/research";
import { runProgram } from "@/cli/program";

await runProgram([registerResearch]);
