"""Fine-tunes RoBERTa-base, the peer, in float32. Needs torch and transformers."""

import numpy as np
import torch
import transformers

NAME = "FacebookAI/roberta-base"
RATE, SAVE_EVERY, TOKENS_AT_ONCE = 4e-5, 100, 2_000


def fine_tune(network, loss_of, lengths, batch, epochs, checkpoint):
    """`loss_of` gives the mean loss on some rows. A run that was stopped goes on from its `checkpoint` file."""
    torch.manual_seed(0)
    random, steps = np.random.default_rng(0), -(-len(lengths) // batch)
    network.roberta.embeddings.word_embeddings.requires_grad_(False)
    optimizer = torch.optim.AdamW([part for part in network.parameters() if part.requires_grad], RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, steps // 10, steps * epochs)
    parts = {"network": network, "optimizer": optimizer, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint).items():
            parts[name].load_state_dict(state)
    batches = []
    for _ in range(epochs):
        # Rows of like length go together, which halves the padding.
        by_length = np.array_split(np.argsort(np.array(lengths) + 3 * random.random(len(lengths))), steps)
        batches += [by_length[number].tolist() for number in random.permutation(steps)]
    network.train()
    for step in range(schedule.last_epoch, len(batches)):
        rows = batches[step]
        # A whole batch of long sentences would take tens of gigabytes.
        size = max(1, TOKENS_AT_ONCE // max(lengths[row] for row in rows))
        for start in range(0, len(rows), size):
            part = rows[start : start + size]
            (loss_of(part) * len(part) / len(rows)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == len(batches):
            torch.save({name: part.state_dict() for name, part in parts.items()}, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            print(f"step {step + 1} of {len(batches)}", flush=True)
    network.eval()
