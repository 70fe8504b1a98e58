import type { FieldSettings } from "../stream/settings.ts";

/** The dotted paths at which this server reads the headline and the text of its page's form. */
export interface FormFields {
  /** Missing where the server reads one field alone. */
  title?: string;
  text: string;
}

export function formFields({ text, texts }: FieldSettings): FormFields {
  if (texts) return { title: texts.length > 1 ? texts[0] : undefined, text: texts.at(-1)! };
  return { title: text === "text" ? "title" : undefined, text };
}
