/** What English wording says about a criterion. A word counts only where it is used as a claim. */

/** Praise that means nothing else, wherever it stands. */
const ALWAYS_VAGUE =
  "intuitive(?:ly)?|user[- ]friendly|robust|seamless(?:ly)?|snappy|performant|scalable|elegant|quickly|easily|efficiently|smoothly|securely|nicely|handles? (?:all |the |any )?edge cases(?=\\W*$| (?:gracefully|well))";
/** Also used in names and plain descriptions: "the correct password", "Quick Start", "a clean checkout". */
const SOMETIMES_VAGUE =
  "fast(?:er)?|quick(?:er)?|clean(?:er)?|eas(?:y|ier)|efficient|smooth|nice|responsive|secure|correct";
const LINKING_VERB = "is|are|be|been|feels?|looks?|seems?|stays?|remains?|becomes?|gets?";
const INTENSIFIER = "(?:(?:very|more|fully|always|still|now|really|much|reasonably|completely|\\w+,|\\w+ and) )*";
const GENERAL_NOUN =
  "code|ui|ux|interface|design|layout|experience|performance|behaviou?r|results?|output|animations?|scrolling|responses?|load(?:ing)?|implementation|architecture|solution|api";

const VAGUE_CLAIMS = [
  `(${ALWAYS_VAGUE})`,
  `(?<!(?:tree|checkout|password|answer|code|pin|signature) )(?:${LINKING_VERB}) ${INTENSIFIER}(${SOMETIMES_VAGUE})`,
  `(?:code (?:${LINKING_VERB})) ${INTENSIFIER}(clean|secure|fast|efficient)`,
  `(?:loads?|runs?|responds?|opens?|starts?|renders?|works?|feels?) ${INTENSIFIER}(fast(?:er)?)`,
  `(?:makes?|keeps?) (?:\\w+ ){1,3}(${SOMETIMES_VAGUE})(?=\\W*$| and)`,
  `(?<!the )(${SOMETIMES_VAGUE})(?=(?:,| and)? (?:\\w+ )?(?:${GENERAL_NOUN})\\b)`,
  `^(${SOMETIMES_VAGUE})(?=\\W*$|,| and)`,
].map((pattern) => new RegExp(`(?<![\\w-])${pattern}(?![\\w-])`, "i"));

const MEASURE =
  /\d|%|\b(?:one|two|three|four|five|ten|zero|half|twice|threshold|measured by|at least|no more than|percent|ms|seconds)\b/i;
/** Something that a program could observe. */
const OBSERVABLE =
  /\b(?:returns|outputs|responds with|status code|HTTP \d+|throws|rejects|contains|matches|equals|asserts)\b/i;
const SAYS_IT_WORKS = /\b(?:should work|intended purpose|as (?:expected|intended)|properly|correctly)\b/i;
const HAS_A_WAY_OUT =
  /\b(?:as (?:appropriate|needed)|(?:if|where|when) (?:possible|appropriate|needed|applicable)|may or may not|best[- ]effort)\W*$/i;
const SAYS_IT_IS_DONE =
  /^(?:[\w-]+ ){1,3}(?:works?|functions?|is (?:done|implemented|complete|improved|handled))(?: (?:well|fine))?\W*$/i;

const BY_HAND =
  /^\W*(?:n\/a|none|tbd)?\W*$|^\W*(?:(?:check|verif|test|inspect|confirm)\w* (?:it )?)?(?:manual(?:ly)?|by (?:hand|eye)|visual(?:ly| (?:check|inspection)))\b|\b(?:manual inspection|(?:^|by |in |during |through )code review|looks correct|it should be obvious|visually inspect)/i;
const ALSO_AUTOMATED = /`|\b(?:and|plus)\b.*\b(?:tests?|script)\b/i;
const FAILURE =
  /\b(?:fail|error|invalid|reject|refus|den(?:y|ie)|missing|malformed|time[sd]? ?out|unauthori[sz]ed|forbidden|unknown|unavailable|unreachable|wrong|cannot|throws?|raises?|non-?zero|not (?:found|exist)|exits? (?:with )?(?:code |status )?[1-9]|[45]\d\d\b(?! ?(?:ms|px|[km]b)))/i;

/** `inTask` is how a request asks for such work, and `named` how an outcome names its trigger. */
const TRIGGERS = [
  {
    name: "a schedule",
    inTask: /\bcron(?:tab|job)?\b|\b(?:scheduled|nightly) (?:job|task|run)\b/i,
    named: /\bcron(?: job)?|\bschedul\w*|\btimer/i,
  },
  { name: "a webhook", inTask: /\bweb ?hooks?\b/i, named: /\bweb ?hooks?/i },
  {
    name: "CI",
    inTask:
      /\bCI(?:\/CD)? (?:job|pipeline|workflow|step|check)s?\b|\b(?:[Aa]dd|[Ss]et up|to|in) CI\b|\bGit[Hh]ub Actions?\b|\bGit[Ll]ab CI\b/,
    named: /\bCI(?:\/CD)?\b|\bworkflow|\bpipeline|\bactions?\b/i,
  },
  { name: "another system", named: /\bdeploy(?:ment)?|\bintegration|\bautomated trigger|\bend-to-end/i },
];
/** After a trigger's name: that it works, with nothing said of what is then seen. */
const CLAIMS_TO_WORK =
  /^(?: (?:flow|job|step|process))? (?:works|runs|succeeds|functions|is (?:working|set up|configured|in place|automated|wired up))(?: (?:automatically|successfully|end[- ]to[- ]end))?\W*$/i;
/** The request is about text that mentions a trigger, and starts nothing. */
const ABOUT_TEXT =
  /^\W*(?:document|describe|explain|translate|proofread|rename)\b|\b(?:typos?|spelling|wording)\b|\b(?:web ?hooks?|cron(?: jobs?)?|CI)(?:'s)? (?:docs?|documentation|guide|page|section|readme|comments?|badge)\b/i;
const FIRES = /\b(?:trigger|fir(?:e|ing)|deliver|dispatch|push|sen[dt]|post|tick|real\b|actual|live\b)/i;
const STAND_IN = /(?<!\b(?:not?|without) (?:an? )?)\b(?:mock|stub|fake|simulat|directly)/i;

const ENGLISH_WORDS = /\b(?:the|is|are|with|and|for|each|when|of|to|it|that|from|not|has|returns|shows|works)\b/gi;

export function isEnglish(text: string): boolean {
  const prose = withoutQuotes(text);
  const letters = prose.match(/\p{L}/gu)?.length ?? 0;
  // English has one of these in about every 25 letters. Terse lists have fewer, and other languages next to none.
  return (prose.match(ENGLISH_WORDS)?.length ?? 0) * 100 >= letters;
}

/** The word that makes `text` a vague claim, unless `measured` says how much. */
export function vagueWord(text: string, measured: string): string | undefined {
  if (MEASURE.test(measured)) return undefined;
  const prose = withoutQuotes(text);
  return VAGUE_CLAIMS.map((claim) => claim.exec(prose)?.[1]).find(Boolean);
}

export function cannotFail(outcome: string): boolean {
  if (HAS_A_WAY_OUT.test(outcome) || SAYS_IT_IS_DONE.test(outcome)) return true;
  return SAYS_IT_WORKS.test(withoutQuotes(outcome)) && !OBSERVABLE.test(outcome) && !/\d|[`"]/.test(outcome);
}

export function needsAPerson(verification: string): boolean {
  return BY_HAND.test(verification) && !ALSO_AUTOMATED.test(verification) && !OBSERVABLE.test(verification);
}

export function isAboutFailure(outcome: string): boolean {
  return FAILURE.test(outcome);
}

/** What starts the work, by the request or by an outcome's claim, where no outcome really fires it. */
export function unfiredTriggers(task: string, outcomes: { outcome: string; verification: string }[]): string[] {
  const live = outcomes
    .map(({ outcome, verification }) => `${outcome} ${verification}`)
    .filter((text) => FIRES.test(text) && !STAND_IN.test(text));
  return TRIGGERS.filter(({ inTask, named }) => {
    const isAsked = inTask?.test(task) && !ABOUT_TEXT.test(task);
    const isClaimed = outcomes.some(({ outcome }) => CLAIMS_TO_WORK.test(outcome.split(named).slice(1).at(-1) ?? ""));
    return (isAsked || isClaimed) && !live.some((text) => named.test(text));
  }).map(({ name }) => name);
}

function withoutQuotes(text: string): string {
  return text.replace(/`[^`]*`|"[^"]*"/g, "");
}
