#!/bin/sh
# Serves a SmolLM2 model with llama.cpp at http://127.0.0.1:8080/v1. The first run installs both into FOLDER.
# Usage: [MODEL=SmolLM2-360M-Instruct] serve.sh FOLDER [llama-server options]
set -eu

folder=${1:?Usage: serve.sh FOLDER [llama-server options]}
model=${MODEL:-SmolLM2-135M-Instruct}
shift
"$(dirname "$0")/setup.sh" "$folder" "$model"
exec "$folder/env/bin/llama-server" --model "$folder/$model.gguf" --alias "$model" "$@"
