"""GRPO on a tiny random model whose every token is a whole reply."""

import json
from pathlib import Path

from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast, set_seed
from trl import GRPOConfig, GRPOTrainer
from trl_rewards import math_reward, proof_reward


def train(reward, replies: list[str], row: dict) -> list[dict]:
    set_seed(0)
    vocabulary = {word: index for index, word in enumerate(["<end>", *replies])}
    words = Tokenizer(models.WordLevel(vocabulary, unk_token="<end>"))
    words.pre_tokenizer = pre_tokenizers.Split("|", "removed")
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, eos_token="<end>", pad_token="<end>")
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(vocabulary), bos_token_id=0, eos_token_id=0, **sizes))
    config = GRPOConfig(
        output_dir="trl",
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        per_device_train_batch_size=32,
        num_generations=32,
        max_completion_length=1,
        learning_rate=0.03,
        max_steps=20,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    dataset = Dataset.from_list([{"prompt": replies[-1], **row}])
    trainer = GRPOTrainer(model, reward_funcs=reward, args=config, train_dataset=dataset, processing_class=tokenizer)
    trainer.train()
    return [step for step in trainer.state.log_history if "reward" in step]


proof = "```lean4\ntheorem t : 2 + 2 = 4 := by {}\n```"
runs = {
    "math": train(math_reward, ["\\boxed{3}", "\\boxed{3 apples}", "\\boxed{4}", "\\boxed{5}"], {"reference": "3 pears"}),
    "proof": train(proof_reward, [proof.format(tactic) for tactic in ("decide", "sorry", "skip")], {"statement": "2 + 2 = 4"}),
}
Path("trl.json").write_text(json.dumps(runs))
