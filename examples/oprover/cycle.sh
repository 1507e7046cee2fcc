#!/bin/sh
# OProver's learning loop: continued pretraining, then TURNS times rollout, SFT, GSPO and a larger memory.
# Usage: [MODEL=...] [TURNS=1] [SIZES="32 16 16"] cycle.sh FOLDER
# Needs covcal, curl, and a python with trl. A stage whose output is in FOLDER is not run again.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?Usage: cycle.sh FOLDER}"
cd "$1"
model=${MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}
model_port=${MODEL_PORT:-8471}
reward_port=${REWARD_PORT:-8472}
server=

answers() { curl --silent --output /dev/null "http://127.0.0.1:$1/"; }
start() { # PORT COMMAND...
  port=$1 && shift
  if answers "$port"; then echo "Port $port is taken: set MODEL_PORT or REWARD_PORT." >&2 && exit 1; fi
  "$@" >>servers.log 2>&1 &
  server=$!
  until answers "$port"; do
    kill -0 "$server" 2>/dev/null || { echo "$1 did not start: see $PWD/servers.log." >&2 && exit 1; }
    sleep 1
  done
}
stop() {
  [ -z "$server" ] || { kill "$server" && wait "$server"; } 2>/dev/null || true
  server=
}
trap stop EXIT
trap 'exit 130' INT TERM

roll_out() { # NAME THEOREMS
  name=$1 theorems=$2
  [ ! -e "$name.jsonl" ] || return 0
  echo "== $name: $model on $theorems"
  start "$model_port" python "$here/../local-model/batch_server.py" "$model" "$model_port"
  # With a frozen memory the theorems are independent, so the server can take them as one batch.
  covcal prove "$theorems" --agent oprover --no-tactics --no-cache --freeze-memory --proofs "$memory" --top-k 1 \
    --width 4 --rounds 2 --model "$model" --base-url "http://127.0.0.1:$model_port/v1" --max-tokens 80 \
    --concurrency 32 --jobs 1 --trajectories "$name.jsonl" -o "$name.results.jsonl"
  stop
}

train() { # STAGE DATA OUTPUT [REWARD_URL]
  [ -s "$2" ] || { echo "== $3: skipped, as $2 is empty" && return; }
  [ -e "$3/training_args.bin" ] || { echo "== $3" && python "$here/train.py" "$1" "$model" "$2" "$3" ${4:+"$4"}; }
  model=$3
}

python "$here/theorems.py" . ${SIZES:-}
memory=memory-0.jsonl
covcal check seed.jsonl | covcal corpus memory -o "$memory"
roll_out before test.jsonl

covcal corpus pretrain "$memory" -o pretrain.jsonl
train pretrain pretrain.jsonl model-pretrained

for turn in $(seq "${TURNS:-1}"); do
  roll_out "rollouts-$turn" train.jsonl
  covcal corpus sft "rollouts-$turn.jsonl" -o "sft-$turn.jsonl"
  train sft "sft-$turn.jsonl" "model-sft-$turn"

  covcal corpus rl "rollouts-$turn.jsonl" -o "rl-$turn.jsonl"
  start "$reward_port" covcal serve --port "$reward_port" --jobs 1
  train gspo "rl-$turn.jsonl" "model-gspo-$turn" "http://127.0.0.1:$reward_port/reward"
  stop

  covcal corpus memory "$memory" "rollouts-$turn.jsonl" -o "memory-$turn.jsonl"
  memory=memory-$turn.jsonl
  roll_out "after-$turn" test.jsonl
done
