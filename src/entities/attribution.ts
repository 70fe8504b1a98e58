// Tells the names that only say where the news comes from: `said on Twitter`, `Reuters reported`.

import type { SalienceCues } from "../lang/salience_cues.ts";
import type { Doc } from "./doc.ts";
import { matchesAt } from "./link_evidence.ts";
import type { Name } from "./name.ts";

/** Platforms, agencies and outlets whose names do not show it, as the `main` words of a name. */
const OUTLETS = new Set(
  `twitter,x,facebook,instagram,telegram,youtube,tiktok,linkedin,truth social,threads,bluesky,
  mastodon,reddit,weibo,wechat,whatsapp,snapchat,twitch,vk,substack,
  reuters,ap,afp,bloomberg,dow jones,upi,pa,dpa,efe,ansa,adnkronos,lusa,anp,belga,apa,tass,interfax,
  ria,ria novosti,xinhua,kyodo,yonhap,anadolu,irna,sana,pti,ani,kcna,getty,getty images,
  bbc,cnn,cnbc,nbc,msnbc,abc,cbs,cbc,npr,pbs,itv,sky,fox,espn,nhk,cctv,al jazeera,al arabiya,
  guardian,independent,economist,politico,axios,forbes,fortune,newsweek,time,usa today,wsj,ft,
  techcrunch,verge,wired,variety,nikkei,haaretz,wikinews,
  monde,figaro,liberation,parisien,echos,mediapart,bfmtv,franceinfo,france inter,france 24,rfi,rtl,tf1,
  spiegel,bild,welt,zeit,stern,faz,handelsblatt,tagesschau,ard,zdf,ndr,wdr,orf,srf,deutschlandfunk,
  pais,mundo,vanguardia,clarin,nacion,rtve,tve,cadena ser,globo,g1,estadao,publico,expresso,rtp,sic,
  repubblica,sole 24 ore,rai,nos,nrc,volkskrant,telegraaf,trouw,ad,vrt,standaard`.split(/,\s*/),
);

/** An agency's credit in a dateline or under a text: `(Reuters)`, `(dpa/AFP)`. */
const CREDIT_BEFORE = /(?<=[(/])/y, CREDIT_AFTER = /[)/]/y;

/** Whether the entity at `index` is named only as a source or a channel. */
export function isAttribution(doc: Doc, index: number, cues: SalienceCues): boolean {
  const name = doc.names[index];
  if (isOutlet(name, cues)) {
    if (isBeside(doc, index, cues.outletBefore, cues.outletAfter)) return true;
    if (isBeside(doc, index, CREDIT_BEFORE) && isBeside(doc, index, undefined, CREDIT_AFTER)) {
      return true;
    }
  } else if (name.role !== "organisation") return false;
  return isBeside(doc, index, cues.sourceBefore, cues.sourceAfter);
}

/** Whether a sticky pattern matches where the entity at `index` starts, or the other where it ends. */
export function isBeside(doc: Doc, index: number, before?: RegExp, after?: RegExp): boolean {
  const text = doc.texts[index], { start, end } = doc.entities[index];
  return matchesAt(before, text, start) || matchesAt(after, text, end);
}

/** Whatever its type, since models take `Twitter` for a place or a product as often as not. */
function isOutlet({ plain, parsed, words, role }: Name, { outletWords }: SalienceCues): boolean {
  if (OUTLETS.has(plain)) return true;
  if (role === "person" || role === "place") return false;
  return OUTLETS.has(parsed.main.join(" ")) || words.some((word) => outletWords.has(word));
}
