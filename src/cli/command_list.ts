/** The commands, in the order of the help. Each has a file of its name in `commands/`. */
export const SUMMARIES: Record<string, string> = {
  pipeline: "Tag a stream of messages, from Kafka or a file",
  produce: "Feed a file of messages to a Kafka topic",
  tag: "Tag documents: text, CSV, JSON or CoNLL files, or folders of them",
  serve: "Tag text over HTTP",
  watch: "Show events on a live page, with trends and a map",
  train: "Train a model on labelled text",
  suggest: "Pick the sentences that are most worth labelling next",
  eval: "Score a model on labelled text",
  export: "Write a model as ONNX",
  watchlist: "Check what a watchlist's names resolve to and match",
  kb: "Build a knowledge base to link against",
  doctor: "Check which engines work on this machine",
};
