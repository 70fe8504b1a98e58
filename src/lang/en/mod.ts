import type { Language } from "../language.ts";
import { splitting } from "./splitting.ts";

export const en: Language = { code: "en", splitting };
