/** One thing to watch for. */
export interface WatchedName {
  /** What its groups get as `watched`. The default is `name`. */
  id?: string;
  /** Its name. */
  name: string;
  /** The type that the model has to give a mention. Without it, any type matches. */
  type?: string;
  /** Its other names. */
  aliases?: string[];
}
