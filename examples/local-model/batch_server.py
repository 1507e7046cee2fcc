"""A chat endpoint for drawing thousands of short replies from a small model on one CPU core.

Usage: python batch_server.py HuggingFaceTB/SmolLM2-360M-Instruct 8080

Waiting requests run as one batch in bfloat16, and the opening that their prompts share is computed and stored once.
It reads `messages`, `temperature` (above 0), `seed` and `max_tokens`, all required, and does not stream.
"""

import json
import os
import queue
import random
import sys
import threading
import time
from concurrent.futures import Future
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import torch
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer, DynamicCache

GATHER_SECONDS = 1.0
waiting: queue.Queue[tuple[dict, Future]] = queue.Queue()


def attend(module, query, key, value, mask, scaling, opening=None, **_):
    """Grouped-query attention over the shared opening, if any, and then each row's own tokens."""
    rows, heads, length, width = query.shape
    shared = opening.layers[module.layer_idx] if opening else None
    keys, values = (shared.keys[0], shared.values[0]) if shared else (key[0, :, :0], value[0, :, :0])
    grouped = query.reshape(rows, key.shape[1], -1, width) * scaling
    own = (grouped @ key.mT).masked_fill(~mask.repeat(1, 1, heads // key.shape[1], 1), -1e9)
    weights = torch.cat([torch.einsum("rgqw,gkw->rgqk", grouped, keys), own], -1).softmax(-1)
    on_shared, on_own = weights.split([keys.shape[1], key.shape[2]], -1)
    output = torch.einsum("rgqk,gkw->rgqw", on_shared, values) + on_own @ value
    return output.reshape(rows, heads, length, width).transpose(1, 2), None


def next_logits(tokens, real, cache, opening=None):
    """Feeds `tokens`; `real` is false at padding, and covers the cached tokens too."""
    new = tokens.shape[1]
    mask = real[:, None, None, :].expand(-1, 1, new, -1).tril(real.shape[1] - new)
    positions = (opening.get_seq_length() if opening else 0) + real.cumsum(1)[:, -new:] - 1
    arguments = {"position_ids": positions, "past_key_values": cache, "logits_to_keep": 1, "opening": opening}
    return model(tokens, attention_mask=mask, **arguments).logits[:, 0]


def read_prompts(prompts: list[tuple[int, ...]]):
    distinct = sorted(set(prompts))
    common = len(os.path.commonprefix([prompt[:-1] for prompt in distinct]))
    opening, cache = DynamicCache(), DynamicCache()
    next_logits(torch.tensor([distinct[0][:common]]), torch.ones(1, common, dtype=torch.bool), opening)
    longest = max(map(len, distinct))
    tokens = torch.tensor([(-1,) * (longest - len(prompt)) + prompt[common:] for prompt in distinct])
    logits = next_logits(tokens.clamp(min=0), tokens >= 0, cache, opening)
    rows = torch.tensor([distinct.index(prompt) for prompt in prompts])
    cache.batch_select_indices(rows)
    return logits[rows], (tokens >= 0)[rows], cache, opening


def draw(logits, temperature: float, dice: random.Random) -> int:
    totals = (logits.float() / temperature).softmax(0).cumsum(0)
    return int(torch.searchsorted(totals, dice.random() * totals[-1]))


@torch.inference_mode()
def complete(bodies: list[dict]) -> list[dict]:
    encoded = [tokenizer.apply_chat_template(body["messages"], add_generation_prompt=True) for body in bodies]
    prompts = [tuple(prompt["input_ids"]) for prompt in encoded]
    logits, real, cache, opening = read_prompts(prompts)
    dice = [random.Random(body["seed"]) for body in bodies]
    replies: list[list[int]] = [[] for _ in bodies]
    live = list(range(len(bodies)))
    while True:
        for row, index in enumerate(live):
            replies[index].append(draw(logits[row], bodies[index]["temperature"], dice[index]))
        going = [row for row, index in enumerate(live) if not finish_reason(replies[index], bodies[index])]
        if not going:
            return list(map(completion, bodies, prompts, replies))
        live = [live[row] for row in going]
        cache.batch_select_indices(torch.tensor(going))
        real = torch.nn.functional.pad(real[going], (0, 1), value=True)
        logits = next_logits(torch.tensor([replies[index][-1:] for index in live]), real, cache, opening)


def finish_reason(reply: list[int], body: dict) -> str | None:
    if reply[-1] == tokenizer.eos_token_id:
        return "stop"
    return "length" if len(reply) >= body["max_tokens"] else None


def completion(body: dict, prompt: tuple[int, ...], reply: list[int]) -> dict:
    message = {"role": "assistant", "content": tokenizer.decode(reply, skip_special_tokens=True)}
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason(reply, body)}],
        "usage": {"prompt_tokens": len(prompt), "completion_tokens": len(reply)},
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        result: Future = Future()
        waiting.put((json.loads(self.rfile.read(int(self.headers["content-length"]))), result))
        if error := result.exception():
            return self.send_error(400, explain=repr(error))
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(result.result()).encode())


class Server(ThreadingHTTPServer):
    request_queue_size = 1024


def serve_batch() -> None:
    batch = [waiting.get()]
    time.sleep(GATHER_SECONDS)
    batch += [waiting.get() for _ in range(waiting.qsize())]
    bodies, results = zip(*batch)
    try:
        for result, reply in zip(results, complete(list(bodies))):
            result.set_result(reply)
    except Exception as error:
        for result in results:
            result.set_exception(error)


torch.set_num_threads(1)
AttentionInterface.register("shared_opening", attend)
tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModelForCausalLM.from_pretrained(sys.argv[1], dtype=torch.bfloat16, attn_implementation="shared_opening")

if __name__ == "__main__":
    threading.Thread(target=Server(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever, daemon=True).start()
    while True:
        serve_batch()
