// deno-lint-ignore-file no-import-prefix
// Packages that are loaded on first use, and whose types nothing needs. Naming them here makes
// `deno cache` fetch them and lock them, while `deno run` does not.
import type {} from "npm:@huggingface/tokenizers@0.2.0";
import type {} from "npm:@tensorflow/tfjs-backend-cpu@4.22.0";
import type {} from "npm:onnxruntime-node@1.30.0";
import type {} from "./protobufjs.ts";
