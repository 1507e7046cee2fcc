import { sampleWithReplacement } from "simple-statistics";
import { type Certificate, type CertifyOptions, certify, decide } from "../../src/certify/index.js";
import type { Observation, Status } from "../../src/evidence/index.js";
import { seeded } from "./random.js";

/** One kind of problem: two classes, and the chance that a rule's pick is wrong. */
interface Kind {
  first: number;
  second: number;
  statuses: [Status, Status];
  risk: number;
  samples?: number;
}

/** Problems are drawn evenly from `kinds`, so the true risk of any certificate is known exactly. */
export interface World {
  name: string;
  rows: number;
  kinds: Kind[];
}

export const EPSILON = 0.2;
const JUST_ABOVE = EPSILON + 0.001;
const SAMPLES = 20;

const EVIDENCE: Kind["statuses"][] = [
  ["proved", "refuted"],
  ["proved", "unformalized"],
  ["unformalized", "unformalized"],
  ["refuted", "proved"],
];

/** Every margin from 0 to 1 with every sort of evidence. */
function spread(riskOf: (margin: number, statuses: Kind["statuses"]) => number): Kind[] {
  return Array.from({ length: SAMPLES / 2 + 1 }, (_, second) => second).flatMap((second) =>
    EVIDENCE.map((statuses) => {
      const first = SAMPLES - second;
      return { first, second, statuses, risk: riskOf((first - second) / SAMPLES, statuses) };
    }),
  );
}

const unanimous = (risk: number): Kind => ({ first: SAMPLES, second: 0, statuses: ["proved", "unformalized"], risk });
const copies = (count: number, kind: Kind): Kind[] => new Array<Kind>(count).fill(kind);

export const WORLDS: World[] = [
  { name: "risk just above ε everywhere", rows: 120, kinds: spread(() => JUST_ABOVE) },
  { name: "the same, with many labels", rows: 400, kinds: spread(() => JUST_ABOVE) },
  { name: "risk rises with the score", rows: 120, kinds: spread((margin) => JUST_ABOVE + 0.1 * (margin - 0.5)) },
  {
    name: "risk zigzags",
    rows: 120,
    kinds: spread((margin) => JUST_ABOVE + (Math.round(margin * 10) % 2 ? -0.17 : 0.17)),
  },
  { name: "safe at the top, just above ε below", rows: 120, kinds: spread((margin) => (margin === 1 ? 0.1 : 0.25)) },
  { name: "every score tied", rows: 60, kinds: [unanimous(JUST_ABOVE)] },
  {
    name: "a clean majority and a bad few, in two ties",
    rows: 60,
    kinds: [...copies(4, unanimous(0.002)), { first: 16, second: 4, statuses: ["proved", "refuted"], risk: 1 }],
  },
  { name: "tiny n", rows: 15, kinds: [...copies(100, unanimous(JUST_ABOVE)), ...spread(() => JUST_ABOVE)] },
  {
    name: "minority proofs mostly wrong",
    rows: 120,
    kinds: spread((_, [, second]) => (second === "proved" ? 0.6 : 0.08)),
  },
  {
    name: "mixed numbers of candidates",
    rows: 60,
    kinds: Array.from({ length: 60 }, (_, index) => ({
      ...unanimous(index === 0 || index === 59 ? 0 : EPSILON + 0.008),
      first: index + 1,
      samples: index + 1,
    })),
  },
];

/** Both classes get one label, so that the risk is the same whichever a rule picks. */
function observationOf(
  { first, second, statuses, samples = SAMPLES }: Kind,
  id: number,
  correct: boolean,
): Observation {
  const classes = [
    { answer: "1", weight: first, status: statuses[0], correct },
    { answer: "2", weight: second, status: statuses[1], correct },
  ];
  return { id, samples, classes: second === 0 ? classes.slice(0, 1) : classes };
}

function trueRisk({ kinds }: World, accepts: (observation: Observation) => boolean): number {
  const accepted = kinds.filter((kind, id) => accepts(observationOf(kind, id, true)));
  return accepted.reduce((sum, { risk }) => sum + risk / accepted.length, 0);
}

/** What is accepted under a certificate, or null for nothing. Tests swap in unsound ones, to see them caught. */
export type Policy = (certificate: Certificate) => ((observation: Observation) => boolean) | null;

const asCertified: Policy = (certificate) =>
  certificate.certified ? (observation) => decide(observation, certificate).decision === "accept" : null;

export interface Simulation extends Pick<CertifyOptions, "rule" | "regime" | "delta"> {
  draws: number;
  withDev?: boolean;
  policy?: Policy;
}

/** The share of seeded draws in which the accepted answers' true risk is above epsilon. */
export function falseShare(world: World, { draws, withDev, policy = asCertified, ...options }: Simulation): number {
  const random = seeded(1);
  const draw = (firstId: number): Observation[] =>
    sampleWithReplacement(world.kinds, world.rows, random).map((kind, index) =>
      observationOf(kind, firstId + index, random() >= kind.risk),
    );
  let broken = 0;
  for (let round = 0; round < draws; round++) {
    const accepts = policy(
      certify(draw(0), { ...options, epsilon: EPSILON, dev: withDev ? draw(world.rows) : undefined }),
    );
    if (accepts && trueRisk(world, accepts) > EPSILON) broken++;
  }
  return broken / draws;
}
