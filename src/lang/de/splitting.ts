import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet("dr prof hr fr bzw ca vgl sog z.b d.h u.a bspw inkl ggf vs");

export const splitting: Splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(
    wordSet(`dipl ing med jur rer phil hl st geb gest ehem engl franz lat ital span russ
    griech dt evtl insb gen`),
  ),
  abbreviations: wordSet(
    `usw etc mio mrd mill tsd str jh chr co inc ltd corp jr sen jun e.v feb febr apr
    aug sep sept okt nov dez`,
  ),
  beforeNumber: wordSet("nr abs art bd abb tel jan"),
  starters: wordSet(`aber alle allerdings als am an auch auf aus außerdem bei beim bereits bis da
    dabei damit danach dann das dass dazu dem den denn der deshalb die dies diese
    dieser dieses doch dort durch ein eine einer er es für heute hier ich ihr im in
    laut man mit nach nun ob schon sein seine seit sie so über um und unter von vor
    während was wenn wer wie wir zu zudem zum zur`),
  dangling: wordSet(`, & ( [ / - als am an auf aus bei beim das dem den der des die ein eine einem
    einen einer für im in mit nach oder über und vom von vor zu zum zur`),
  ordinals: {
    after: wordSet(
      "am im vom zum zur beim ins dem den der des die das sein seine seinem seinen seiner ihr ihre ihrem ihren ihrer jeder jeden",
    ),
    before: wordSet(
      "januar jänner februar märz april mai juni juli august september oktober november dezember jahrhundert jahrhunderts fc bundesliga liga spieltag minute platz",
    ),
  },
};
