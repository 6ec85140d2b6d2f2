"""Prefix caching as the Messages service documents it, with four characters to a token."""

import json

from tests.support.messages_rules import digest, prompt_of

SMALLEST_PREFIX = 512
LOOKBACK = 20


def tokens_in(value):
    return len(json.dumps(value, ensure_ascii=False)) // 4


class PromptCache:
    """Entries never expire: no test runs for five minutes."""

    def __init__(self):
        self._prefixes = set()

    def usage(self, body):
        prompt = prompt_of(body)
        sizes = [tokens_in({**block, "cache_control": None}) for _, block in prompt]
        marks = [end for end, (_, block) in enumerate(prompt, 1) if "cache_control" in block]
        marks += [len(prompt)] if "cache_control" in body else []
        marks = [end for end in marks if sum(sizes[:end]) >= SMALLEST_PREFIX]
        reachable = {end for mark in marks for end in range(mark, max(0, mark - LOOKBACK), -1)}
        hits = [end for end in reachable if self._key(body, prompt[:end]) in self._prefixes]
        read, written = max(hits, default=0), max(marks, default=0)
        self._prefixes.update(self._key(body, prompt[:end]) for end in marks)
        return {
            "cache_read_input_tokens": sum(sizes[:read]),
            "cache_creation_input_tokens": sum(sizes[read:written]),
            "input_tokens": sum(sizes[written:]),
        }

    @staticmethod
    def _key(body, prefix):
        """Effort, thinking, tool choice and output format void the messages, and no more."""
        in_messages = prefix[-1][0] in ("user", "assistant")
        options = [body.get(name) for name in ("output_config", "thinking", "tool_choice")]
        return body.get("model"), digest(prefix), json.dumps(options if in_messages else None)
