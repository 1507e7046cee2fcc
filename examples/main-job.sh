#!/bin/sh
# The main job on the bundled data: Lean proofs, a certificate from 400 labelled problems, and verdicts on the rest.
# Usage: main-job.sh [FOLDER], where the results go (default: out).
set -eu

root=$(dirname "$0")/..
out=${1:-out}
covcal() { node "$root/dist/cli.js" "$@"; }
mkdir -p "$out"

covcal setup
covcal observe "$root/calibration-data/problems.jsonl" --sampler SmolLM2-360M-Instruct -o "$out/observations.jsonl"
echo
head -n 400 "$out/observations.jsonl" | covcal certify --epsilon 0.05 -o "$out/certificate.json"
echo
tail -n +401 "$out/observations.jsonl" | covcal judge --certificate "$out/certificate.json" -o "$out/verdicts.jsonl"
echo
echo "The verdicts are in $out/verdicts.jsonl. The first of each kind:"
grep -m 1 '"decision":"accept"' "$out/verdicts.jsonl"
grep -m 1 '"decision":"abstain"' "$out/verdicts.jsonl"
