/** Whether the prose around a value stands by it. The more firmly a value is marked, the more it takes to disown it. */

/** Before a value: it is someone else's, an earlier attempt or a supposition. */
const FRAMES =
  /\b(?:(?:might|may|could|would) (?:\w+ )?(?:think|say|guess|expect|believe|assume|conclude|answer)|could be forgiven|(?:going|about) to (?:say|answer|write)|(?:test|check|see|ask|wonder) (?:whether|if)|careless|hasty|faulty|flawed|tempt\w+|naive\w*|at first|(?:first|initial|earlier|previous) (?:guess|glance|attempt|try|thought|instinct|estimate)|(?:earlier|initially|originally|previously),? (?:I|we)|(?:I|we) (?:had |first |\w+ly )?(?:said|thought|guessed|claimed|wrote)|(?:mistake|error|trap|pitfall|misconception) (?:is|was|would)|(?:wrong|incorrect) (?:(?:answer|value|result) (?:is|was|would)|approach|method|way|argument)|insists|so far|wrongly|mistakenly|erroneously|doubt|(?:not|\w+n't) (?:think|believe|sure|true|mean|follow|claim)|(?:false|wrong|unlikely) (?:that|to)|ignoring|would have (?:been|got)|(?<!least |greatest )(?:upper|lower) bound)\b/i;
/** In a value's own clause: the writer could not establish it. */
const UNSETTLED =
  /(?:not|n't|\bnever|\bunable|\bfail(?:ed|s)?|\bimpossible) (?:(?:able|been|be|to|quite|\w+ly) ){0,3}(?:confirm|verif|show|prov|establish|conclud|guarantee|say|tell|know|certain|clear|confident|convinced)|\bun(?:sure|certain|clear)\b|\bno (?:proof|evidence|reason|guarantee)\b/i;
const CLAUSE_END = /[,;:]|\b(?:so|thus|hence|therefore)\b/i;
/** The clause after one of these takes a stand of its own. */
const TURNS =
  /\b(?:but|however|yet|though|although|whereas|actually|in fact|unfortunately|wait|hold on|hang on|hmm+|oops)\b/i;

/** After a value: a pronoun that may point back at it, and a finding against it. */
const FAULTS =
  /\b(?:this|that|which|it)(?:(?: (?:answer|result|value|count|root|solution|number))?(?:'s| is| was| seems| looks| must be| would be| turn\w+ out to be) (?:\w+ly )?(?:wrong|incorrect|false|invalid|impossible|absurd|extraneous|rejected|discarded|an? (?:error|mistake|overcount|undercount|contradiction)|too (?:small|large|big|low|high|many|few)|not (?:right|correct|valid|it|the (?:\w+ )?answer))| (?:can(?:not|'t) be|is ?n't) (?:right|correct))\b/i;
/** With only this between a box and such a pronoun, there is nothing else for it to point at. */
const NOTHING_BETWEEN =
  /^(?:\\text\{[^{}]*\}|[^a-z]|\b(?:but|however|and|yet|wait|hmm+|oh|no|actually|unfortunately|clearly|I (?:think|see|realize)(?: that)?)\b)*$/i;
const WITHDRAWS =
  /\b(?:scratch|ignore|disregard|forget|retract) (?:that|this|it)\b|\bwait,? no\b|\bno,? wait|\bon second thought|\bnever mind|\btake (?:that|it) back|\bI (?:forgot|missed|misread|overlooked|disagree|was wrong)\b|\((?:wrong|incorrect)\b/i;
/** After one of these answers, "it is impossible" agrees. */
const DENIAL = /^(?:\\text\w*\{)?(?:no|false|none|impossible|0$)/i;
const DENIES = /\b(?:impossible|false|fails?|(?:is|are|does|do) ?(?:not|n't))\b/gi;
/** In a clause with no value of its own, these can only be about the one before. */
const OBJECTS =
  /\b(?:wrong|incorrect|mistaken?|error|flaw\w*|faulty|correction|kidding|joking|fails?|contradict\w*|(?:over|under|double[ -])count\w*|discard\w*|reject\w*|ruled? out|extraneous|invalid|impossible|violat\w+|redo|recompute|recalculate|reconsider|start over|only (?:if|when)|so far|still (?:need|have|must)|remains? to|yet to|(?:is|are|does|do|did) ?(?:not|n't)(?=\W*$))\b|^\W*(?:no|nope|not (?:so|quite|really))\W*$/i;
const OTHER = /\b(?:other|negative|second|remaining|rest|else|no (?:mistake|error))\b/i;
/** In a value's own clause: it is denied, or only a bound, a part or a stage. */
const DEMOTES =
  /^[\s*]*(?:(?:is|was|gives) (?:\w+ly |just )?(?:an?|the) (?:\w+ )?(?:(?:upper|lower) bound|trap|decoy|distractor|guess|estimate|overcount|undercount|wrong|incorrect)|(?:minus|plus|less|times|divided by) (?:the|an?|one|two|those|any|what\w*)\b|at (?:most|least)\W*$|(?:cannot|can't|(?:does|is|was|will|would|could) ?n[o']t)\b)|\b(?:so far|for now|at first|only if|until (?:I|we)|ruled out|eliminated|discarded|rejected|contradict\w+|faulty|flawed|naive)\b/i;
const SUPPOSED = /^[\s$\\)*]*would (?:be|have been) [^.]*\bif\b/;
/** How a clause starts that only explains the value before it. */
const EXPLAINS =
  /^[\s$*]*(?:not (?:\W*\d+|[a-z]\b)|since|because|as|for|when\w*|where|with|at|in|on|by|from|after|using|if|i\.e|e\b|or|namely|respectively|that is|so|meaning|making|giving|(?:correct|accurate) to|to the|round\w+|approx\w+|about|attained|achieved|occurring|obtained|including|inclusive|given|independent|regardless|under|resulting|which (?:is (?:the|our|also|equal|equivalent|approx\w+|about|option|choice|in|an integer|\W*\d+)|equals|means|occurs|happens|corresponds|simplifies|can (?:also )?be (?:written|expressed)))\b/i;
const CONFIRMS =
  /(?<!(?:not|n't) )\b(?:as (?:required|desired|expected|claimed)|matches|agrees|confirm(?:s|ed)?|verifie[sd]|checks out|consistent|satisfies|works|holds|is (?:indeed )?(?:correct|right))\b/i;
/** A closing sentence that adds nothing to the answer. */
const CLOSES =
  /\b(?:hope|let me know|feel free|thanks?|happy to|you have any|(?:is|'s) (?:the|our|my) (?:\w+ )?(?:answer|result|solution)|that(?:'s| is) (?:it|all)|done|QED|completes|solves the problem|(?:great|nice|good) (?:day|luck)|simplest form|lowest terms|simplified)\b|^[^a-z]*$|^\W*\\[a-z]+\W*$/i;

/** How a value was given: in a box, after "the answer is", or only in passing. */
export type Firmness = "boxed" | "marked" | "unmarked";

/** An objection further on than this is about something else. */
const REACH = 300;
/** A base model goes on to make up another problem. */
const NEXT_QUESTION = /(?:^|\s)\W{0,4}(?:Q|Question|Problem)\W{0,2}:[\s\S]*/;

/** Whether the words that lead up to a value, in its sentence, keep their distance from it. */
export function isFramed(lead: string): boolean {
  if (lead.length <= 4) return false;
  // "Not yet" is no turn.
  const stand =
    lead
      .replace(/(?<=not|n't) yet\b/g, "")
      .split(TURNS)
      .at(-1) ?? "";
  return FRAMES.test(stand.replace(/.*\d[;,] (?=the)/, "")) || UNSETTLED.test(stand.split(CLAUSE_END).at(-1) ?? "");
}

/** Whether what follows a value, in its sentence and after it, takes it back or carries on past it. */
export function isTakenBack(following: string, firmness: Firmness, value = ""): boolean {
  if (!/[a-z]{2}/i.test(following)) return false;
  const near = following.slice(0, REACH).replace(NEXT_QUESTION, "");
  const text = DENIAL.test(value) ? near.replace(DENIES, "so") : near;
  // Once another value has come up, "this is wrong" is about that one.
  const beforeNextValue = text.replace(/\d[\s\S]*/, "");
  if (WITHDRAWS.test(beforeNextValue)) return true;
  const fault = beforeNextValue.search(FAULTS);
  if (fault >= 0 && (firmness !== "boxed" || NOTHING_BETWEEN.test(text.slice(0, fault)))) return true;
  if (firmness === "boxed") return SUPPOSED.test(text);
  // The first clause is the value's own: "12 answers were wrong".
  const [own = "", ...rest] = text.split(/[,;(—\n]|[.!?](?!\d)| - |\b(?<!(?:for|in|of|at|by) )(?=which\b)/);
  if (DEMOTES.test(own) || SUPPOSED.test(own) || /^[^.\n]{0,20}\?/.test(text)) return true;
  const clauses = rest.filter((clause) => /[a-z]{2}/i.test(clause.replace(/\\[a-z]+/g, "")));
  if (clauses.some((clause) => !/\d/.test(clause) && !OTHER.test(clause) && OBJECTS.test(clause))) return true;
  // A long check may well say "but" and then confirm the answer.
  const last = clauses.at(-1) ?? own;
  if (following.length > REACH || (CONFIRMS.test(last) && !TURNS.test(last))) return false;
  if (TURNS.test(firmness === "marked" ? beforeNextValue : text)) return true;
  // There are too many ways to disown a value to list them, so an unmarked one allows only what is known to be harmless.
  const [next] = clauses;
  return firmness === "unmarked" && next !== undefined && !EXPLAINS.test(next) && !onlyCloses(next);
}

/** Whether a last sentence only tries the answer out, and finds nothing against it. */
const onlyChecks = (sentence: string): boolean =>
  /^\W*(?:(?:sanity |quick )?check|verif(?:y|ication))\W*:/i.test(sentence) &&
  !TURNS.test(sentence) &&
  !OBJECTS.test(sentence) &&
  !/\bnot?\b|n't|[≠✗❌]|\\ne|!=/i.test(sentence);

/** Whether a last sentence is no part of the solution: a check that passes, or an offer of more help. */
export const isAside = (sentence: string): boolean =>
  onlyChecks(sentence) || /^(?:(?:Would you like|Do you want) (?:me|an?|to)|Let me know|Feel free)\b/.test(sentence);

/** Whether a last sentence that has no value leaves the one before it as the answer. */
export const onlyCloses = (sentence: string): boolean =>
  (CLOSES.test(sentence) || CONFIRMS.test(sentence)) && !TURNS.test(sentence);
