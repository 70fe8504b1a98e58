import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { useReader } from "./reader.ts";

describe("a file of articles", () => {
  const read = useReader();
  const articles = true;

  it("may be a news API's response, or one of those a line", async () => {
    const items = [{ url: "a", title: "Rain" }, { url: "b", title: "Snow" }];
    const page = { status: "ok", articles: items };
    assert.deepEqual(await read("a.json", JSON.stringify(page, null, 1), { articles }), items);
    const pages = [page, { response: { results: items } }].map((each) => JSON.stringify(each));
    assert.deepEqual(await read("a.jsonl", pages.join("\n"), { articles }), [...items, ...items]);
    assert.deepEqual(await read("a.json", pages[0]), items);
  });

  it("keeps a long id, and an article that has a list of its own", async () => {
    const page = '{"data": [{"id": 12345678901234567891, "title": "Rain"}]}';
    assert.equal((await read("a.json", page, { articles }))[0].id, "12345678901234567891");
    const one = { id: "a", title: "Rain", articles: [{ title: "Related" }] };
    assert.deepEqual(await read("a.json", JSON.stringify(one), { articles }), [one]);
  });

  it("may be a table, with the usual columns in any spelling", async () => {
    assert.deepEqual(
      await read("a.csv", "URL,Title,Body,Desk\nu ,Rain,It fell.,news\n,Snow,,\n", { articles }),
      [
        { url: "u", title: "Rain", body: "It fell.", Desk: "news" },
        { id: "f#2-d5fd8532", title: "Snow" },
      ],
    );
    const table = "article_id;headline;full_text\n7;Rain;It fell all day.\n";
    assert.deepEqual(await read("a.csv", table, { articles }), [{
      id: "7",
      headline: "Rain",
      full_text: "It fell all day.",
    }]);
  });

  it("may be a table whose columns the user names", async () => {
    const table = "Nr,Kopf,Rumpf\n7,Rain,It fell.\n";
    const options = { articles, idField: "1", textFields: ["kopf", "Rumpf"] };
    assert.deepEqual(await read("a.csv", table, options), [{
      1: "7",
      kopf: "Rain",
      Rumpf: "It fell.",
    }]);
    await assert.rejects(
      read("a.csv", table, { articles, textFields: ["lead"] }),
      /no column "lead"/,
    );
  });
});
