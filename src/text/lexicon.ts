// The closed classes of English words that splitting depends on, all in lower case.

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Abbreviations whose full stop never ends a sentence, not even in `Mr. He said`. */
export const NEVER_LAST = wordSet(
  "mr mrs ms mx messrs mme mlle dr drs prof profs vs cf viz e.g i.e",
);

/** Abbreviations that lead up to something. A few are also words or names, as `rep` and `Sen` are. */
export const LEADING_ABBREVIATIONS = NEVER_LAST.union(wordSet(`rev fr msgr hon pres gov govs sen
  sens rep reps amb atty cllr gen lt col maj capt cmdr cdr adm brig sgt cpl pvt pfc spc det insp supt
  mt ft v approx`));

/** Abbreviations that can also be the last word of a sentence. */
export const ABBREVIATIONS = wordSet(`inc corp co cos ltd bros pty pte bhd mfg assn dept univ govt
  intl jr sr esq ph.d st ste ave blvd rd hwy sq etc al est lb lbs oz hr hrs yr yrs feb apr jun jul
  aug sep sept oct nov dec tue tues thu thur thurs fri ariz calif colo conn fla ga kan ky md mich
  minn neb nev okla tenn vt va wis wyo ont`);

/** Words and names in their own right, which are abbreviations only before a number. */
export const BEFORE_NUMBER = wordSet(`no nos nr vol vols pp fig figs art ch chap sec para ext tel op
  ca jan mar`);

/** The same, but abbreviations only with a capital and where the sentence plainly goes on. */
export const CAPITALISED_ABBREVIATIONS = wordSet(`ala ark del ill ind la mass miss mo mont ore pa
  tex wash mon wed sat sun jan mar`);

/** Words that have a capital only because they start a sentence. */
export const STARTERS = wordSet(`a about according after all also although an and another any are as
  at because before both but by can could despite did do does during each earlier even every few for
  from had has have he her here his how however i if in instead is it its last later many meanwhile
  more most mr. mrs. ms. my neither no nor not now of on once one only or other others our over
  please several she should since so some still such that the their then there these they this those
  though to today under unless until was we were what when where whether which while who why with
  would yesterday yet you your`);

/** Words that a headline or a list item does not end with: links, and the first words of names. */
export const DANGLING = wordSet(`, & ( [ / $ - -- a an and as at between but by for from her his in
  into its my nor of on or our said than that the their to was were which whose with your al bin da
  de del der el la las le los san santa sao van von new united north south saudi sri hong`);

/** Second halves of compounds, whose hyphen is their own even at the end of a line. */
export const COMPOUND_TAILS = wordSet(`based born backed bound controlled era held led made owned
  run speaking sponsored style`);

/** Names that are written with an exclamation mark. */
export const EXCLAIMED_NAMES = wordSet("yahoo yum jeopardy wham");
