import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /interview(?:ed)? (?:with|on|by|for) (?:the )?/,
    /(?:reported|quoted|cited|polled|surveyed) (?:by|in) (?:the )?/,
    /(?:source|photo|image|picture|credit|video)s?: ?/,
  ),
  sourceAfter: after(
    /(?: news agency)? (?:has |had |first )?report(?:s|ed)(?: (?:on )?\w+day| earlier)?[.:]/,
  ),
  outletBefore: before(
    /(?:according to|told|tells|citing|(?<=, )(?:says|reports|reported)|via|(?:speaking|spoke|statement|e-?mail|comments?) to) (?:the )?/,
    /(?:seen|obtained|reviewed|published|compiled|contacted|(?:report|article|investigation|poll)s?) (?:by|in|from) (?:the )?/,
    /(?:said|says?|wr[io]t(?:es?|ing|ten)|post(?:s|ed|ing)?|tweeted|added|announce[ds]|confirm(?:s|ed)|shared|statement|message|video|speaking|comment(?:s|ed)|streamed|broadcast|aired|circulat\w+|follow us)(?: (?:on )?\w+day| \w+ly| live| earlier| later| the (?:news|death|move|decision))? (?:on|to|in an?) (?:(?:his|her|its|their|the) )?(?:official )?(?:(?:social(?: media)?|messaging) (?:platform|network|site|app) )?/,
    /(?<=^|[.!?”"] |\n)on /,
  ),
  outletAfter: after(
    /(?: news agency)? (?:has |had |first |previously )?(?:report(?:s|ed)|reveal(?:s|ed)|learned|understands)(?: (?:on )?\w+day)?(?! (?:that )?(?:its?|an?)\b| (?:[\w-]+ ){0,2}(?:profits?|loss(?:es)?|earnings|revenues?|results|sales)\b)/,
    / (?:cited|cites|quoted|quotes)/,
    / (?:post|message|video|statement|page|poll|report|article|interview)/,
  ),
  outletWords: wordSet(
    `news newswire times post journal herald tribune gazette telegraph chronicle observer daily
    press radio television tv broadcasting magazine`,
  ),
  companyBefore: before(
    /(?:company|firm|\w*maker|manufacturer|producer|retailer|chain|airline|carrier|bank|lender|insurer|giant|conglomerate|corporation|service|operator|developer|contractor|provider|supplier|start-?up|subsidiary|brand|studio|publisher|platform|app|website|miner|utility)s?,? /,
  ),
  companyAfter: after(
    /, (?:an?|the) (?:[\w-]+ ){0,4}(?:company|firm|\w*maker|manufacturer|producer|retailer|chain|airline|carrier|bank|conglomerate|start-?up|subsidiary)/,
    /(?:['’]s?)? (?:shares|stock|shareholders|profits?|earnings|revenue|sales)/,
  ),
  asideBefore: before(
    /(?:former|ex-) ?(?:\w+ ){0,2}(?:of |at )?/,
    /(?:at|near|outside|inside) (?:the )?/,
    /(?:analyst|economist|strategist|researcher)s? (?:at|with|from) /,
    /an? |such as |including |like /,
  ),
  asideAfter: after(
    / (?:host|anchor|reporter|journalist|correspondent|cameraman|columnist|analyst|economist|strategist|researcher|shareholder|star|player|uniform|logo)s?/,
  ),
};
