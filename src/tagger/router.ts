import type { DocumentInput, TaggedDocument } from "../document/document.ts";
import type { EngineName } from "../engines/engine_name.ts";
import { Doc } from "../entities/doc.ts";
import { fieldsOf } from "../entities/event_fields.ts";
import { idOnEngine } from "../model/id.ts";
import { languageOf } from "../text/language.ts";
import { Analyser } from "./analyser.ts";
import { type OpenTiers, openTiers } from "./open_tiers.ts";
import type { Route } from "./protocol.ts";
import { analyseArticles } from "./web_pages.ts";

/** What was found and the id of the model that found it, or the route whose model is still to come. */
export type Routed = { found: TaggedDocument; fields: object; id: string } | { needs: number };

/** A Worker's whole job: gives each document to the first model that reads its language. */
export class Router {
  readonly #routes: {
    languages?: string[];
    tiers?: OpenTiers;
    analyser?: Analyser;
    id?: string;
  }[] = [];

  /** That of the first model, which the others share. */
  get engine(): OpenTiers["engine"] {
    return this.#routes[0].tiers!.engine;
  }

  /** Takes the routes that are given, and keeps the others. A model is opened only once. */
  async update(routes: (Route | undefined)[]): Promise<void> {
    for (const [index, given] of routes.entries()) {
      if (!given) continue;
      const route = this.#routes[index] ??= { languages: given.languages };
      if (!given.loaded) continue;
      const { id, model, settings } = given.loaded;
      const engine: EngineName | "auto" = index === 0 ? settings.engine : this.engine.name;
      route.tiers ??= await openTiers(model, { ...settings, engine });
      route.analyser = new Analyser(route.tiers.labeller, settings);
      route.id = idOnEngine(id, route.tiers.engine.name);
    }
  }

  analyse(inputs: readonly DocumentInput[]): Promise<Routed[]> {
    return analyseArticles(inputs, (articles) => this.#route(articles));
  }

  async #route(inputs: readonly DocumentInput[]): Promise<Routed[]> {
    const results: Routed[] = [], batches = this.#routes.map(() => new Map<number, Doc>());
    for (const [i, input] of inputs.entries()) {
      const language = input.language ?? await languageOfDocument(input);
      const index = this.#indexFor(language, input.languages);
      const { analyser, id } = this.#routes[Math.max(index, 0)];
      if (!analyser) {
        results[i] = { needs: index };
        continue;
      }
      const doc = new Doc(input.passages, {
        model: analyser.settings,
        language,
        earlier: input.earlier,
      });
      if (index >= 0) batches[index].set(i, doc);
      else {results[i] = {
          found: { skipped: "language", ...doc.view() },
          fields: fieldsOf(doc),
          id: id!,
        };}
    }
    for (const [index, batch] of batches.entries()) {
      if (batch.size === 0) continue;
      const { analyser, id } = this.#routes[index],
        found = await analyser!.analyse([...batch.values()]);
      [...batch].forEach(([i, doc], j) =>
        results[i] = { found: found[j], fields: fieldsOf(doc), id: id! }
      );
    }
    return results;
  }

  /** -1 where no model is to read it. */
  #indexFor(language: string | undefined, wanted?: string[]): number {
    if (!language) return 0;
    if (wanted && !wanted.includes(language)) return -1;
    return this.#routes.findIndex(({ languages }) => languages?.includes(language) ?? true);
  }
}

/** The first part that tells decides for all that follow, so that they go to one model. */
async function languageOfDocument(
  { earlier = [], passages }: DocumentInput,
): Promise<string | undefined> {
  for (const [i, { endsPart }] of earlier.entries()) {
    const language = endsPart && await languageOf(earlier.slice(0, i + 1));
    if (language) return language;
  }
  return languageOf(earlier.concat(passages));
}
