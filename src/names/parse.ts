import type { Role } from "../document/roles.ts";
import { parseOrganisation } from "./organisation.ts";
import type { ParsedName } from "./parsed_name.ts";
import { parsePerson } from "./person.ts";
import { localWords } from "./vocabulary.ts";

/**
 * Takes a name apart. `text` is on one line and has no markup. `language` is that of the text
 * around it; a name from a list or a knowledge base has none.
 */
export function parseName(text: string, role: Role, language?: string): ParsedName {
  const parse = role === "person" ? parsePerson : parseOrganisation;
  const name = parse(text, role, language), { genitive, undeclined } = localWords(language);
  if (!genitive && !undeclined) return name;
  const forms = new Set(role === "person" ? [] : undeclined?.(text));
  if (genitive?.test(text) && text.length > 3 && !name.legalForm) {
    forms.add(text.replace(genitive, ""));
  }
  forms.delete(text);
  if (forms.size > 0) name.nominatives = Array.from(forms, (form) => parse(form, role, language));
  return name;
}

/** The name as it is written, and then as it may be listed. */
export function readingsOf(name: ParsedName): ParsedName[] {
  return name.nominatives ? [name, ...name.nominatives] : [name];
}

/** For what has no parts, such as an amount. */
export function unparsed(words: string[], role: Role): ParsedName {
  const { length } = words;
  return {
    role,
    words,
    main: words,
    given: [],
    family: words,
    titles: [],
    stem: length,
    tradingName: length,
  };
}

/** The id of whatever is known only by this name: `name:mara-okafor`. */
export function nameIdOf({ words, generation, role }: ParsedName): string {
  let id = `name:${words[0]}`;
  for (let i = 1; i < words.length; i++) {
    // `J. D.`, `J.D.` and `JD` are one spelling.
    const isInitials = role === "person" && words[i].length === 1 && words[i - 1].length === 1;
    id += isInitials ? words[i] : `-${words[i]}`;
  }
  return generation ? `${id}-${generation}` : id;
}
