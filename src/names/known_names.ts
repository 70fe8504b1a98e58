// What is known of particular given and family names. The lists are model-written.

import { listed } from "./vocabulary.ts";

/** A name, then its familiar forms. Two familiar forms of one name are not each other's. */
const FAMILIAR = `
  abigail abby, abraham abe, albert al bert, alexander alex sandy sasha, alexandra alex sandra sasha,
  alfred alf fred, allan al, alan al, amanda mandy, andrew andy drew, angela angie, anthony tony,
  antonio toni tono, arnold arnie, arthur art, barbara barb, benedict ben, benjamin ben benny bibi,
  bernard bernie, bradley brad, cameron cam, catherine cathy kate cate katie, charles charlie chuck,
  christina chris tina, christine chris, christoph chris, christopher chris kit, clifford cliff,
  cynthia cindy, daniel dan danny, david dave, deborah deb debbie, dennis denny, dominic dom,
  donald don donnie, dorothy dot, douglas doug, edward ed eddie ted ned, edwin ed,
  elizabeth liz lizzie beth betty betsy, enrique quique, eugene gene, francis frank, francisco paco,
  franklin frank, frederick fred freddie, gabriel gabe, gabrielle gabby, geoffrey geoff,
  gerald gerry jerry, gerard gerry, giuseppe beppe, gregory greg, guillermo memo, harold hal harry,
  henry hank harry, herbert herb, ignacio nacho, jacob jake, jacqueline jackie, james jim jimmy jamie,
  jeffrey jeff, jennifer jen jenny, jerome jay jerry, jessica jess, johannes hans, john jack johnny,
  jonathan jon jonny, jose pepe, joseph joe joey, joshua josh, judith judy,
  katherine kate katie kathy, kathleen kathy, kathryn kate kathy, kenneth ken kenny, kimberly kim,
  laurence larry, lawrence larry, leonard len lenny, louis lou, manuel manny manolo,
  margaret maggie meg peggy, martin marty, matthew matt, michael mike mick mickey, mitchell mitch,
  nathan nate, nathaniel nat nate, nicholas nick, nicolas nico, oliver ollie, pamela pam,
  patricia pat patty trish, patrick pat paddy, peter pete, philip phil, phillip phil, rafael rafa,
  randall randy, raymond ray, rebecca becky, reginald reg reggie, richard dick rich rick ricky richie,
  robert bob bobby rob robbie, rodney rod, ronald ron ronnie, rudolph rudy, russell russ, samantha sam,
  samuel sam sammy, stanley stan, stephen steve, steven steve, stuart stu, susan sue susie,
  terence terry, theodore ted teddy theo, thomas tom tommy, timothy tim, victoria vicky,
  vincent vince, walter walt wally, wesley wes, william bill billy will willie, zachary zach zack`;

/** One name in the languages of a country that has two, or as the press translates it. */
const TRANSLATED = `
  alexander aleksandr alexandre oleksandr alyaksandr aliaksandr alexandr, alexei aleksey oleksiy oleksii,
  andrei andrey andriy andrii, dmitry dmitri dmytro, igor ihor, mikhail mykhailo, nikolai mykola,
  oleg oleh, olga olha, elena yelena olena, pavel pavlo, pyotr piotr petr petro,
  sergei sergey serhiy serhii, vladimir volodymyr, yevgeny evgeny yevhen, svetlana sviatlana svitlana,
  abdul abdel abdal, luis luiz, benjamin binyamin benyamin, stephen steven, jeffrey geoffrey,
  mohammed muhammad mohamed mohammad mohd md`;

const FORMS = new Map<string, string[]>();
function relate(name: string, others: string[]): void {
  FORMS.set(name, [...FORMS.get(name) ?? [], ...others.filter((other) => other !== name)]);
}
for (const [name, ...familiar] of FAMILIAR.split(",").map((row) => listed(row))) {
  relate(name, familiar);
  for (const each of familiar) relate(each, [name]);
}
for (const row of TRANSLATED.split(",").map((row) => listed(row))) {
  for (const name of row) relate(name, row);
}

/** The names that the bearer of a given name may also go by: `bill` for `william`, and the reverse. */
export function otherFormsOf(given: string): readonly string[] {
  return FORMS.get(given) ?? [];
}

/** A sign that the last two words of a name are the father's surname and the mother's. */
export const IBERIAN_GIVEN_NAMES: ReadonlySet<string> = new Set(listed(`adriana alberto alejandra
  alejandro alfonso alfredo alvaro ana andres antonio arturo beatriz camila carlos carmen claudia
  cristina diego dolores eduardo emilio enrique ernesto esteban federico felipe fernanda fernando
  francisco gabriela gerardo gonzalo guadalupe guillermo gustavo hector ignacio ines isabel jaime
  javier jesus joao joaquin jorge jose josefa juan juana julio lucia luis luisa luiz manuel marcelo
  margarita maria mariano marisol marta mauricio mercedes miguel nicolas pablo paulo pedro pilar rafael
  ramon raul ricardo roberto rocio rodrigo rosa rosario salvador santiago sergio sofia vicente ximena
  yolanda`));

/** The commonest, which come before a given name of one or two syllables. */
export const CHINESE_FAMILY_NAMES: ReadonlySet<string> = new Set(
  listed(`cai cao chen cheng deng ding
  dong fan feng gao guo han he hu huang jiang lai li liang lin liu lu luo ma mao peng qin ren shen song
  sun tang tsai wang wen wu xi xiao xie xu yang yao yu yuan zeng zhang zhao zheng zhou zhu`),
);

export const KOREAN_FAMILY_NAMES: ReadonlySet<string> = new Set(
  listed(
    "ahn ban cho choe choi hwang jang jeong jung kang kim kwon lee moon park ri seo shin yoon",
  ),
);
