export default { test: { include: ["vitest-evals.ts"] } };
