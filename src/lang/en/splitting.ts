import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet(
  "mr mrs ms mx messrs mme mlle dr drs prof profs vs cf viz e.g i.e",
);

export const splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(wordSet(`rev fr msgr hon pres gov govs sen
  sens rep reps amb atty cllr gen lt col maj capt cmdr cdr adm brig sgt cpl pvt pfc spc det insp supt
  mt ft v approx`)),
  abbreviations: wordSet(`inc corp co cos ltd bros pty pte bhd mfg assn dept univ govt
  intl jr sr esq ph.d st ste ave blvd rd hwy sq etc al est lb lbs oz hr hrs yr yrs feb apr jun jul
  aug sep sept oct nov dec tue tues thu thur thurs fri ariz calif colo conn fla ga kan ky md mich
  minn neb nev okla tenn vt va wis wyo ont`),
  beforeNumber: wordSet(`no nos nr vol vols pp fig figs art ch chap sec para ext tel op
  ca jan mar`),
  capitalisedAbbreviations: wordSet(`ala ark del ill ind la mass miss mo mont ore pa
  tex wash mon wed sat sun jan mar`),
  starters: wordSet(`a about according after all also although an and another any are as
  at because before both but by can could despite did do does during each earlier even every few for
  from had has have he her here his how however i if in instead is it its last later many meanwhile
  more most mr. mrs. ms. my neither no nor not now of on once one only or other others our over
  please several she should since so some still such that the their then there these they this those
  though to today under unless until was we were what when where whether which while who why with
  would yesterday yet you your`),
  dangling: wordSet(`, & ( [ / $ - -- a an and as at between but by for from her his in
  into its my nor of on or our said than that the their to was were which whose with your al bin da
  de del der el la las le los san santa sao van von new united north south saudi sri hong`),
  prose: { first: wordSet("the he she it they we i"), anywhere: wordSet("said told was were had") },
  compoundTails: wordSet(`based born backed bound controlled era held led made owned
  run speaking sponsored style`),
} satisfies Splitting;
