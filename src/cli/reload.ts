// Keeps a running tagger's lists and knowledge base the same as their files.

import { join } from "node:path";
import { messageOf } from "../errors.ts";
import { FileError } from "../files/file_error.ts";
import { MANIFEST } from "../knowledge/folder.ts";
import type { Logger } from "../log.ts";
import type { Tagger } from "../tagger/tagger.ts";
import type { Arguments } from "./command.ts";
import { listOptions, listPaths } from "./tagger_flags.ts";

/** Polling also sees a renamed file, a swapped link and a network mount, which file events miss. */
const POLL_MS = 500;

/** What tells one version of some files from another. */
async function versionOf(paths: string[]): Promise<string> {
  const stats = await Promise.all(paths.map((path) => Deno.stat(path).catch(() => undefined)));
  // A pipe can be read only once.
  return JSON.stringify(
    stats.map((stat) => stat?.isFile && [stat.mtime, stat.ctime, stat.size, stat.ino]),
  );
}

/** Notes the files' versions. Make it before they are read, so that no change goes unseen. */
export async function listReloader(args: Arguments, logger: Logger): Promise<ListReloader> {
  const { watch, names, kb } = listPaths(args);
  const files = { watch, names, kb: kb && !kb.includes("://") ? [join(kb, MANIFEST)] : [] };
  const sources = await Promise.all(
    Object.entries(files).filter(([, paths]) => paths.length > 0).map(async ([option, paths]) => {
      const version = await versionOf(paths);
      return { option: option as Source["option"], paths, loaded: version, seen: version };
    }),
  );
  return new ListReloader(sources, args, logger);
}

interface Source {
  option: "watch" | "names" | "kb";
  paths: string[];
  /** The version that was last read, well or not. */
  loaded: string;
  /** The version at the last poll. */
  seen: string;
}

export class ListReloader implements AsyncDisposable {
  #timer?: ReturnType<typeof setTimeout>;
  #polling?: Promise<void>;
  #isStopped = false;

  constructor(
    private readonly sources: Source[],
    private readonly args: Arguments,
    private readonly logger: Logger,
  ) {}

  /** From now on, puts each changed file in force. One that is broken leaves the old one. */
  follow(tagger: Tagger): void {
    if (this.sources.length === 0 || this.#isStopped) return;
    this.#timer = setTimeout(() => {
      this.#polling = this.#poll(tagger).then(() => this.follow(tagger));
    }, POLL_MS);
  }

  async #poll(tagger: Tagger): Promise<void> {
    for (const source of this.sources) {
      const { option, paths, seen } = source, files = paths.join(", ");
      source.seen = await versionOf(paths);
      // A file that is still being written has changed since the last poll.
      if (source.seen === source.loaded || source.seen !== seen) continue;
      source.loaded = seen;
      try {
        // A failed export leaves such a file, which as a list of names would undo every correction.
        for (const path of paths) {
          if ((await Deno.stat(path).catch(() => undefined))?.size === 0) {
            throw new FileError("it is empty", { path });
          }
        }
        const lists = await listOptions(this.args, [option]);
        if (await versionOf(paths) !== seen) continue;
        await tagger.update(lists);
        this.logger.info(`reloaded --${option}`, { files, model: tagger.model });
      } catch (error) {
        this.logger.error(`cannot reload --${option}, so the old one stays in force`, {
          files,
          reason: messageOf(error),
        });
      }
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    await this.#polling;
  }
}
