"""Token counts and prefix caching, as the Messages service documents them."""

import json
import math

from tests.support.messages_rules import (
    blocks_of,
    digest,
    marks_on,
    output_schema,
    picture_in,
    prompt_of,
)

CHARACTERS_PER_TOKEN = 2.5
MOST_IMAGE_TOKENS = 4_784
SMALLEST_PREFIX = 512
LOOKBACK = 20
LIFETIMES = {"5m": 300, "1h": 3_600}


def tokens_in(value):
    """Text counts as it is, and anything else as JSON."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return math.ceil(len(text) / CHARACTERS_PER_TOKEN)


def block_tokens(block):
    match block.get("type"):
        case "text":
            return tokens_in(block["text"])
        case "image":
            patches = math.prod(math.ceil(side / 28) for side in picture_in(block).size)
            return min(patches, MOST_IMAGE_TOKENS)
        case "tool_result":
            return sum(map(block_tokens, blocks_of(block.get("content", []))))
    return tokens_in({key: value for key, value in block.items() if key != "cache_control"})


def prompt_sizes(body):
    """Tokens for each block. An output schema counts with the first message, which it voids."""
    prompt = prompt_of(body)
    sizes = [block_tokens(block) for _, block in prompt]
    if schema := output_schema(body):
        sizes[sum(place in ("tools", "system") for place, _ in prompt)] += tokens_in(schema)
    return sizes


class PromptCache:
    def __init__(self):
        self._entries = {}
        """For each prefix: when it was last used, and its lifetime."""

    def usage(self, body, now=0):
        """`now` is the request's start in seconds, from which a lifetime runs."""
        prompt, sizes = prompt_of(body), prompt_sizes(body)
        marks = {end: mark for end, (_, block) in enumerate(prompt, 1) for mark in marks_on(block)}
        marks |= {len(prompt): body["cache_control"]} if body.get("cache_control") else {}
        marks = {end: mark for end, mark in marks.items() if sum(sizes[:end]) >= SMALLEST_PREFIX}
        reachable = {end for mark in marks for end in range(mark, max(0, mark - LOOKBACK), -1)}
        keys = {end: self._key(body, prompt[:end]) for end in reachable}
        hits = [end for end, key in keys.items() if self._is_alive(key, now)]
        for end in hits:
            self._entries[keys[end]] = (now, self._entries[keys[end]][1])
        for end in marks.keys() - hits:
            self._entries[keys[end]] = (now, LIFETIMES[marks[end].get("ttl", "5m")])
        read, written = max(hits, default=0), max(marks, default=0)
        return {
            "cache_read_input_tokens": sum(sizes[:read]),
            "cache_creation_input_tokens": sum(sizes[read:written]),
            "input_tokens": sum(sizes[written:]),
        }

    def _is_alive(self, key, now):
        used, lifetime = self._entries.get(key, (-math.inf, 0))
        return now < used + lifetime

    @staticmethod
    def _key(body, prefix):
        """Effort, thinking, tool choice and output format void the messages, and no more."""
        in_messages = prefix[-1][0] in ("user", "assistant")
        options = [body.get(name) for name in ("output_config", "thinking", "tool_choice")]
        return body.get("model"), digest(prefix), json.dumps(options if in_messages else None)
