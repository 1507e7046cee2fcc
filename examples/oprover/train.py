"""One stage of training, on a file that `covcal corpus` wrote.

Usage: python train.py pretrain|sft|gspo MODEL DATA.jsonl OUTPUT [REWARD_URL]

The numbers suit a 135M model on one CPU core.
"""

import sys

import requests
import torch
from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

stage, model, data, output, *reward_url = sys.argv[1:]
rows = load_dataset("json", data_files=data, split="train")
shared = {
    "output_dir": output,
    "model_init_kwargs": {"dtype": torch.float32},
    "use_cpu": not torch.cuda.is_available(),
    "gradient_checkpointing": False,
    "per_device_train_batch_size": 4,
    "logging_steps": 1,
    "save_strategy": "no",
    "disable_tqdm": True,
    "report_to": "none",
}


def lean_reward(completions: list[list[dict]], statement: list[str], **_: object) -> list[float]:
    def ask(completion: list[dict], theorem: str) -> float:
        body = {"statement": theorem, "completion": completion[-1]["content"]}
        response = requests.post(reward_url[0], json=body, timeout=600)
        # A failed check must stop the run: scoring it 0 would punish a proof that may be right.
        response.raise_for_status()
        return response.json()["reward"]

    return list(map(ask, completions, statement))


if stage == "gspo":
    config = GRPOConfig(
        **shared,
        # These five make TRL's GRPO into GSPO.
        importance_sampling_level="sequence",
        loss_type="grpo",
        epsilon=3e-4,
        epsilon_high=4e-4,
        beta=0.0,
        # With one step for each batch of samples, the ratio would always be 1.
        steps_per_generation=2,
        num_generations=4,
        max_completion_length=80,
        temperature=0.7,
        learning_rate=5e-6,
        max_steps=8,
    )
    trainer = GRPOTrainer(model, reward_funcs=lean_reward, args=config, train_dataset=rows)
else:
    epochs = 2 if stage == "pretrain" else 1
    trainer = SFTTrainer(model, args=SFTConfig(**shared, learning_rate=1e-4, num_train_epochs=epochs), train_dataset=rows)

trainer.train()
trainer.save_model(output)
