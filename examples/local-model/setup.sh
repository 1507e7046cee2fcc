#!/bin/sh
# Installs llama.cpp into FOLDER/env and converts a SmolLM2 model to FOLDER/NAME.gguf. What is there already is kept.
# Usage: setup.sh FOLDER [NAME]. Needs micromamba, mamba or conda.
set -eu

folder=${1:?Usage: setup.sh FOLDER [SmolLM2-135M-Instruct]}
name=${2:-SmolLM2-135M-Instruct}
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

if [ ! -e "$folder/env/ready" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "Install micromamba, mamba or conda first." >&2
    exit 1
  }
  "$conda" create --yes --quiet --prefix "$folder/env" --channel conda-forge 'llama.cpp=*=cpu*' python=3.12 pip
  "$folder/env/bin/python" -m pip install --quiet --no-compile gguf==0.19.0 safetensors huggingface_hub
  touch "$folder/env/ready"
fi

if [ ! -e "$folder/$name.gguf" ]; then
  "$folder/env/bin/python" "$(dirname "$0")/convert.py" "HuggingFaceTB/$name" "$folder/$name.gguf"
fi
