// The real frame around `decode` alone, which starts faster than the whole command line.
import { registerDecode } from "@/cli/commands/decode";
import { runProgram } from "@/cli/program";

await runProgram([registerDecode]);
