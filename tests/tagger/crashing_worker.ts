// The real Worker, but one that dies of certain texts.
import "../../src/tagger/worker.ts";

const receive = self.onmessage;
self.onmessage = (event) => {
  const text = event.data.passages?.[0].text;
  if (text === "always fatal") throw new Error("out of luck");
  if (text === "fatal once" && Atomics.add(event.data.visits, 0, 1) === 0) {
    throw new Error("bad luck");
  }
  receive(event);
};
