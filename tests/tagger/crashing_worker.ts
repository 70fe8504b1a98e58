// The real Worker, but one that dies of certain texts.
import "../../src/tagger/worker.ts";

const receive = self.onmessage;
self.onmessage = (event) => {
  for (const { passages: [{ text }], visits } of Array.isArray(event.data) ? event.data : []) {
    if (text === "always fatal") throw new Error("out of luck");
    if (text === "fatal once" && Atomics.add(visits, 0, 1) === 0) throw new Error("bad luck");
  }
  receive(event);
};
