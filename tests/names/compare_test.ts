import assert from "node:assert/strict";
import { compareNames } from "../../src/names/compare.ts";
import { indexKeys, lookupKeys } from "../../src/names/keys.ts";
import { nameIdOf, parseName } from "../../src/names/parse.ts";
import { SAFE_SCORE } from "../../src/names/parsed_name.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyText } from "../text/support.ts";

/** Each pair is `listed = mentioned`. */
const pairsOf = (role, pairs, language) =>
  pairs.map((pair) => {
    const [a, b] = pair.split(" = ");
    return [pair, parseName(a, role), parseName(b, role, language)];
  });

/** The pairs are safe for this reason, and meet under a key. */
function same(role, by, pairs, language) {
  const faults = pairsOf(role, pairs, language).flatMap(([pair, a, b]) => {
    const match = compareNames(a, b);
    if (match?.by !== by || match.score < SAFE_SCORE) return `${pair}: ${JSON.stringify(match)}`;
    const meet = (x, y) => indexKeys(x).some((key) => lookupKeys(y).includes(key));
    return meet(a, b) && (language || meet(b, a)) ? [] : `${pair}: no key`;
  });
  assert.deepEqual(faults, []);
}

/** The pairs need more evidence. With no reason, they are of different bearers. */
function unsure(role, by, pairs) {
  const faults = pairsOf(role, pairs).flatMap(([pair, a, b]) => {
    const match = compareNames(a, b);
    return match?.by === by && !(match?.score >= SAFE_SCORE) ? [] : `${pair}: ${match?.by}`;
  });
  assert.deepEqual(faults, []);
}

describe("comparing people's names", () => {
  it("looks past titles, honours, capitals and a register's order", () => {
    same("person", "name", [
      "Rt Hon Dame Mara Okafor KC, MP = Mara Okafor",
      "Mara Okafor = Deputy Prime Minister Lt. Gen. Mara Okafor",
      "OKAFOR, Dr Mara = Mara Okafor",
      "OKAFOR Mara = MARA OKAFOR",
      "van Dam, Jan = Jan Van Dam",
      "Dam, Jan van = Jan van Dam",
      "Lund, Ben, Jr. = Ben Lund Jnr",
      "J. R. Lund = JR Lund",
      "Orlov Ivan Petrovich = Ivan Petrovich Orlov",
      'Theodora "Teddy" Lund = Theodora Lund',
    ]);
  });

  it("knows transliterations and spaces", () => {
    same("person", "spelling", [
      "Yevgeny Prigozhin = Evgueni Prigojine",
      "Yevgeny Prigozhin = Jewgeni Prigoschin",
      "Sergei Shoigu = Sergej Sjojgoe",
      "Dmitry Medvedev = Dmitri Medwedew",
      "Vladimir Putin = Wladimir Poetin",
      "Vladimir Putin = Vladimir Poutine",
      "Ali Khamenei = Ali Jamenei",
      "Yusuf Hussein = Yousef Hossein",
      "Mohammed Morsi = Muhammad Morsy",
      "Björn Köhler = Bjoern Koehler",
      "Abdulrahman Saleh = Abdul Rahman Saleh",
      "Park Jimin = Park Ji-min",
      "Vyacheslav Lund = Vyachislav Lund",
      "Mohammed Saleh = Mohammad Saleh",
      "Ana DeLuca = Ana De Luca",
    ]);
  });

  it("knows the parts that a writer leaves out", () => {
    same("person", "parts", [
      "Mara Ngozi Okafor = Mara Okafor",
      "Mara Ngozi Okafor = Mara N. Okafor",
      "ORLOV, Ivan Petrovich = Ivan Orlov",
      "Lucía Ferrer Montoya = Lucía Ferrer",
      "FERRER MONTOYA, Edith = Edith Ferrer",
      "Tariq al-Hamdani = Tariq El Hamdani",
      "Khalid bin Faisal Al Harbi = Khalid bin Faisal",
      "Ben Lund Sr. = Ben Lund",
    ]);
    same("person", "surname", ["Juan Manuel Ferrer Montoya = Ferrer Montoya"]);
  });

  it("knows a family name first, and nicknames", () => {
    same("person", "order", ["Kovács Zoltán = Zoltan Kovacs", "Park Ji-min = Ji-min Park"]);
    same("person", "nickname", [
      "William Lund = Bill Lund",
      'Ignatius "Iggy" Lund = Iggy Lund',
      "Mykola Bondar = Nikolai Bondar",
    ]);
  });

  it("reads titles and genitives by the language of the text", () => {
    same("person", "name", ["Mara Okafor = Bundeskanzlerin Mara Okafors"], "de");
    same("person", "name", ["Jan Dam = M. Jan Dam"], "fr");
    same("person", "name", ["Pedro Ferrer = don Pedro Ferrer"], "es");
    unsure("person", undefined, ["Mara Okafor = Mara Okafors", "Don Lund = Ben Lund"]);
  });

  it("keeps relatives and near namesakes apart", () => {
    unsure("person", undefined, [
      "Ben Lund Jr. = Ben Lund Sr.",
      "Ben T. Lund = Ben A. T. Lund",
      "Ben Adam Lund = Ben Carl Lund",
      "Mario Rossi = Maria Rossi",
      "Daniel Roy = Danielle Roy",
      "Martin Roy = Martine Roy",
      "Tim Lund = Tom Lund",
      "Sasha Orlov = Sasha Orlova",
      "Erik Hansen = Erik Hanson",
      "Wei Chen = Wei Shen",
      "Ana Wick = Ana Vick",
      "Park Ji-min = Park Ji-sung",
      "Faisal bin Khalid = Khalid bin Faisal",
    ]);
    unsure("person", "generation", ["Ben Lund = Ben Lund Jr."]);
    unsure("person", "order", ["Thomas James = James Thomas"]);
    unsure("person", "parts", ["Ben Carter = Ben Carter Lund"]);
  });

  it("leaves a part of a name to the context", () => {
    unsure("person", "initials", ["M. Okafor = Mara Okafor"]);
    unsure("person", "surname", [
      "van Dam = Jan van Dam Jr.",
      "Park = Park Ji-min",
      "Wu = Wu Meiling",
    ]);
    unsure("person", "given", ["Mara = Mara Okafor", "Juan Carlos = Juan Carlos Ferrer"]);
  });
});

describe("comparing organisations' names", () => {
  it("looks past the world's legal forms", () => {
    same("organisation", "name", [
      "PT Zorbindo Jaya Tbk = Zorbindo Jaya",
      "Zorbex Sp. z o.o. = Zorbex",
      "Zorbex, S.A. de C.V. = Zorbex SA",
      "Zorbex GmbH & Co. KG = Zorbex GmbH",
      "Zorbex Co., Ltd. = ZORBEX LIMITED",
      'OAO "Zorbneft" = Zorbneft OJSC',
      "Joint Stock Company Zorbneft = Zorbneft",
      "Zorbex A/S = The Zorbex",
      "Lund & Obi Pte. Ltd. = Lund and Obi",
    ]);
    same("organisation", "form", ["Zorbex Inc. = Zorbex Corp."]);
    unsure("organisation", "form", ["Zorbex KGaA = Zorbex & Co.", "Zorbex Inc. = Zorbex Group"]);
  });

  it("knows shortened words, spaces and umlauts", () => {
    same("organisation", "spelling", [
      "ZORBEX NATL MFG SVCS = Zorbex National Manufacturing Services",
      "Blue Harbor Mutual = BlueHarbor Mutual",
      "Lund Obi Partners = Lund & Obi Partners",
      "Kühne Werft = Kuehne Werft",
    ]);
    same("organisation", "short", ["Zorbex Holdings plc = Zorbex", "Zorbex (Kenya) Ltd = Zorbex"]);
    same("organisation", "name", ["Banque Zorb = la Banque Zorb"], "fr");
    unsure("organisation", undefined, [
      "Lyft = Lift",
      "Bank of SA = Bank",
      "Zorb Oil = Zorb Gas",
      "Zorb Corp = Zorb Credit Corp",
    ]);
  });

  it("leaves a start and an acronym to the context", () => {
    unsure("organisation", "short", [
      "Zorb Systems = Zorb",
      "Zorb Copper = Zorb",
      "Lund FC = Lund",
    ]);
    unsure("organisation", "acronym", ["Ministry of Works = MoW", "Zorb Radio Corp. = ZRC"]);
  });
});

describe("parsing names", () => {
  it("gives one id to the ways to write a name", () => {
    const id = (text, role = "person") => nameIdOf(parseName(text, role));
    assert.equal(id("LUND, Prof. J. R., Jr."), "name:jr-lund-jr");
    assert.equal(id("Pope Leo"), "name:pope-leo");
    assert.equal(id("PJSC Zorb Energo", "organisation"), "name:zorb-energo");
  });

  it("gives any text words and keys, and compares it alike both ways", async () => {
    const word = fc.constantFrom(..."Ana A. LUND Lund van al- Jr Dr , Inc & Co (X) the".split(" "));
    const text = fc.oneof(anyText, fc.array(word, { maxLength: 6 }).map((all) => all.join(" ")));
    const role = fc.constantFrom("person", "organisation", "place");
    await fc.assert(fc.property(text, text, role, (first, second, role) => {
      const [a, b] = [parseName(first, role, "de"), parseName(second, role)];
      assert.ok(a.main.length > 0 && lookupKeys(a).length > 0);
      assert.equal(compareNames(a, a).score, 1);
      assert.equal(compareNames(a, b)?.score, compareNames(b, a)?.score);
    }));
  });
});
